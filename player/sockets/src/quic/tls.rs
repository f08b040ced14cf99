//! TLS and QUIC configuration. Each end's certificate is a raw public key (RFC 7250), and the handshake
//! proves possession of it. Whose key it is gets checked after the handshake.

use std::sync::Arc;
use std::time::Duration;

use marquee_replication::Hash;
use marquee_transport::{Key, TIME_OUT, hash};
use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use rustls::client::AlwaysResolvesClientRawPublicKeys;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};

use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use rustls::server::AlwaysResolvesServerRawPublicKeys;
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::sign::CertifiedKey;
use rustls::version::TLS13;
use rustls::{DigitallySignedStruct, DistinguishedName, Error, SignatureScheme};

use super::Congestion;

const APPLICATION: &[u8] = b"marquee";

const KEEP_ALIVE: Duration = Duration::from_millis(500);
/// The flow control window: the most bytes in flight each way. quinn's own default has no bound.
const WINDOW: u32 = 2 << 20;

/// The most bytes of datagrams that may wait each way. Past it, the oldest are dropped.
const DATAGRAM_BUFFER: usize = 128 << 10;

pub(crate) fn server(key: &Key, congestion: Congestion) -> quinn::ServerConfig {
    let builder = rustls::ServerConfig::builder_with_provider(default_provider().into())
        .with_protocol_versions(&[&TLS13]);
    let mut tls = builder
        .expect("ring has TLS 1.3")
        .with_client_cert_verifier(AnyKey::new())
        .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(certified(
            key,
        ))));
    (tls.alpn_protocols, tls.send_tls13_tickets) = (vec![APPLICATION.to_vec()], 0);

    let mut config = quinn::ServerConfig::with_crypto(Arc::new(
        QuicServerConfig::try_from(tls).expect("ring has QUIC's cipher"),
    ));
    config
        .transport_config(transport(2, congestion))
        .max_incoming(1024)
        .incoming_buffer_size(64 << 10);
    config
}

pub(crate) fn client(key: &Key) -> quinn::ClientConfig {
    let builder = rustls::ClientConfig::builder_with_provider(default_provider().into())
        .with_protocol_versions(&[&TLS13]);
    let mut tls = builder
        .expect("ring has TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(AnyKey::new())
        .with_client_cert_resolver(Arc::new(AlwaysResolvesClientRawPublicKeys::new(certified(
            key,
        ))));
    tls.alpn_protocols = vec![APPLICATION.to_vec()];

    let mut config = quinn::ClientConfig::new(Arc::new(
        QuicClientConfig::try_from(tls).expect("ring has QUIC's cipher"),
    ));
    config.transport_config(transport(0, Congestion::default()));
    config
}

fn certified(key: &Key) -> Arc<CertifiedKey> {
    let signer = rustls::crypto::ring::sign::any_eddsa_type(&PrivatePkcs8KeyDer::from(key.pkcs8()));

    Arc::new(CertifiedKey::new(
        vec![key.certificate().into()],
        signer.expect("ring has already read it"),
    ))
}

/// The hash of the peer's authenticated public key.
pub(crate) fn fingerprint(connection: &quinn::Connection) -> Option<Hash> {
    let keys = connection
        .peer_identity()?
        .downcast::<Vec<CertificateDer>>()
        .ok()?;

    Some(hash(keys.first()?))
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but builds far faster than the provider that has"
)]
fn default_provider() -> rustls::crypto::CryptoProvider {
    rustls::crypto::ring::default_provider()
}

/// The QUIC transport settings. `streams` is how many the peer may have open.
fn transport(streams: u32, congestion: Congestion) -> Arc<quinn::TransportConfig> {
    let mut config = quinn::TransportConfig::default();

    config
        .max_idle_timeout(TIME_OUT.try_into().ok())
        .keep_alive_interval(Some(KEEP_ALIVE))
        .max_concurrent_bidi_streams(streams.into())
        .max_concurrent_uni_streams(0_u32.into())
        .congestion_controller_factory(Arc::new(congestion))
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER))
        .datagram_send_buffer_size(DATAGRAM_BUFFER)
        .stream_receive_window(WINDOW.into())
        .receive_window((2 * WINDOW).into())
        .send_window((2 * WINDOW).into());
    Arc::new(config)
}

#[derive(Debug)]
struct AnyKey(WebPkiSupportedAlgorithms);

impl AnyKey {
    fn new() -> Arc<Self> {
        Arc::new(Self(default_provider().signature_verification_algorithms))
    }
}

/// The methods that rustls's server and client verifier traits have in common.
macro_rules! check_signatures {
    () => {
        fn verify_tls12_signature(
            &self,
            _: &[u8],
            _: &CertificateDer,
            _: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            Err(Error::General("QUIC has no TLS 1.2".into()))
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            key: &CertificateDer,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, Error> {
            verify_tls13_signature_with_raw_key(message, &key.as_ref().into(), signature, &self.0)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            vec![SignatureScheme::ED25519]
        }

        fn requires_raw_public_keys(&self) -> bool {
            true
        }
    };
}

impl ServerCertVerifier for AnyKey {
    check_signatures!();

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
}

impl ClientCertVerifier for AnyKey {
    check_signatures!();

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        Ok(ClientCertVerified::assertion())
    }
}
