// Reaches `solve serve`. A request outlasts an outage: it is sent again once the server is back.
import { waitingFor } from "./activity.js";
import { Refusal, pause } from "./work.js";

const RETRY_AFTER = 700; // Milliseconds.
const STOPPING = 503;
const NO_TOKEN = 401;
const OUTAGE = "The server does not answer. This carries on when solve serve is running again.";

/** Given the extra that does it. */
export const mayReadPhotos = true;

/** What a site's answers depend on. A server has none, since its genres can be edited. */
export const build = null;

/** Nothing, if no whole answer came. */
async function ask(path, settings) {
  try {
    const response = await fetch(`api/v1/${path}`, settings);
    return response.status === STOPPING ? null : { code: response.status, content: await response.blob() };
  } catch {
    settings.signal.throwIfAborted();
    return null;
  }
}

async function isUp(signal) {
  await pause(RETRY_AFTER, signal);
  return Boolean(await ask("kinds/traintracks", { signal }));
}

async function comeback(signal) {
  while (!(await isUp(signal)));
}

/** Gives the HTTP `code`, and the `content` as a Blob. Every request is safe to repeat. */
export async function send(path, settings) {
  for (let mishaps = 0; mishaps < 2; ) {
    const answer = await ask(path, settings);
    if (answer?.code === NO_TOKEN) throw new Refusal("This needs the server's token, which is new at each start. Open the address that solve serve printed, or scan its QR code.");
    if (answer) return answer;
    if (await isUp(settings.signal)) mishaps += 1;
    else await waitingFor(comeback(settings.signal), { cause: OUTAGE });
  }
  throw new Refusal("The server is there, but this did not get through.");
}
