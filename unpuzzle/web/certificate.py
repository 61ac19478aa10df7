"""A self-signed certificate, since a browser lends its camera only to localhost or HTTPS."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from unpuzzle.base import folders
from unpuzzle.base.files import replacing
from unpuzzle.web.listener import as_address

_VALID = timedelta(days=365)


def certificate_for(names: Sequence[str]) -> Path:
    """A file with the certificate and its key. It is kept, so that a browser asks only once."""
    path = folders.data() / "tls" / "certificate.pem"
    subjects = [
        x509.IPAddress(address) if (address := as_address(name)) else x509.DNSName(name)
        for name in names
        if name.isascii()
    ]
    if not _serves(path, subjects):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(_new(subjects))
        path.chmod(0o600)
    return path


def _serves(path: Path, subjects: Sequence[x509.GeneralName]) -> bool:
    with suppress(OSError, ValueError, TypeError, x509.ExtensionNotFound):
        key = serialization.load_pem_private_key(content := path.read_bytes(), None)
        certificate = x509.load_pem_x509_certificate(content)
        named = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        return (
            set(subjects) <= set(named)
            and key.public_key() == certificate.public_key()
            and certificate.not_valid_after_utc > datetime.now(UTC) + timedelta(days=7)
        )
    return False


def _new(subjects: Sequence[x509.GeneralName]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Unpuzzle")])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + _VALID)
        .add_extension(x509.SubjectAlternativeName(subjects), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret
