//! TLS to PostgreSQL, with the meanings that libpq gives `sslmode`.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{
    CryptoProvider, WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{
    ClientConfig, ConfigBuilder, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    WantsVerifier,
};

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but the player has it already"
)]
fn provider() -> CryptoProvider {
    ring::default_provider()
}

fn builder() -> ConfigBuilder<ClientConfig, WantsVerifier> {
    (ClientConfig::builder_with_provider(Arc::new(provider()))
        .with_safe_default_protocol_versions())
    .expect("ring has the default versions")
}

/// Checks the certificate and its name, against the roots in a PEM file or else the system's.
pub(super) fn verifying(file: Option<&str>) -> Result<ClientConfig, String> {
    let certificates = match file.filter(|&file| file != "system") {
        Some(file) => (CertificateDer::pem_file_iter(file).and_then(Iterator::collect))
            .map_err(|error| format!("has an sslrootcert that cannot be read: {error}"))?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let mut roots = RootCertStore::empty();

    match roots.add_parsable_certificates(certificates) {
        (0, _) => Err("asks for the server's certificate to be checked, and no root was found; name a PEM file with sslrootcert".to_owned()),
        _ => Ok(builder().with_root_certificates(roots).with_no_client_auth()),
    }
}

/// Takes any certificate, as `prefer` and `require` do.
pub(super) fn encrypting() -> ClientConfig {
    let verifier = AnyCertificate(provider().signature_verification_algorithms);
    builder()
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth()
}

#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signed, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
