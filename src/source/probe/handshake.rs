//! A TLS handshake that records the chain and accepts any certificate. That is safe because no request follows, and
//! needed because expired and unknown certificates are what a probe looks for.

use std::{
    io,
    sync::{Arc, OnceLock},
    time::Duration,
};

use rustls::{
    ClientConfig, DigitallySignedStruct, Error, NamedGroup, SignatureScheme,
    client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    crypto::{ActiveKeyExchange, SupportedKxGroup},
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use tokio::{io::AsyncWriteExt, net::TcpStream, time::timeout};
use tokio_rustls::TlsConnector;

/// Makes a peer that stays silent one more way to fail.
pub async fn within<T>(patience: Duration, attempt: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    timeout(patience, attempt).await.unwrap_or_else(|_| Err(io::Error::other("no answer in time")))
}

pub async fn served_chain(address: &str, name: &str) -> io::Result<Vec<Vec<u8>>> {
    let name = ServerName::try_from(name.to_owned()).map_err(io::Error::other)?;
    let recorder = Arc::new(Recorder::default());
    let mut provider = Arc::unwrap_or_clone(crate::base::tls::provider());
    provider.kx_groups.push(&P521);
    let config = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()
        .map_err(io::Error::other)?;
    let config = config.dangerous().with_custom_certificate_verifier(recorder.clone()).with_no_client_auth();
    let socket = TcpStream::connect(address).await?;
    let failure = match TlsConnector::from(Arc::new(config)).connect(name, socket).await {
        Ok(mut stream) => stream.shutdown().await.err(),
        Err(error) => Some(error),
    };
    // A server that wants a client certificate hangs up, but only after it has shown its own.
    recorder.0.get().cloned().ok_or_else(|| failure.unwrap_or_else(|| io::Error::other("it showed no certificate")))
}

/// Offered last and never used: under TLS 1.2, a server shows a P-521 certificate only to a client that offers the
/// curve.
#[derive(Debug)]
struct P521;

impl SupportedKxGroup for P521 {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Err(Error::General("key exchange on P-521 is not supported".into()))
    }

    fn name(&self) -> NamedGroup {
        NamedGroup::secp521r1
    }
}

#[derive(Debug, Default)]
struct Recorder(OnceLock<Vec<Vec<u8>>>);

impl ServerCertVerifier for Recorder {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        rest: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        self.0.get_or_init(|| [leaf].into_iter().chain(rest).map(|der| der.to_vec()).collect());
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    /// Lists more schemes than the provider can verify, so that a server with a P-521 or Ed448 key still sends its
    /// certificate.
    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        let mut schemes = crate::base::tls::provider().signature_verification_algorithms.supported_schemes();
        schemes.extend([SignatureScheme::ECDSA_NISTP521_SHA512, SignatureScheme::ED448]);
        schemes
    }
}
