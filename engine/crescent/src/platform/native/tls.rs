//! Connections to a backend at an https address.

use std::sync::Arc;

/// Whether this processor can speak to the address. The cryptography needs instructions that a few cheap
/// phones and old desktops lack, and would panic there.
pub(super) fn can_reach(url: &str) -> bool {
    let is_secure = url.starts_with("https:") || url.starts_with("wss:");
    let can_reach = !is_secure || graviola::util::is_cpu_supported();
    if !can_reach {
        static SAID: std::sync::Once = std::sync::Once::new();
        let reason = "this processor lacks the AES, SHA-2 or AVX2 instructions for https, so the game plays offline";
        #[cfg(desktop)]
        SAID.call_once(|| eprintln!("warning: {reason}"));
        #[cfg(not(desktop))]
        SAID.call_once(|| log::warn!("{reason}"));
    }
    can_reach
}

pub(super) fn for_http() -> ureq::tls::TlsConfig {
    let provider = Arc::new(rustls_graviola::default_provider());
    ureq::tls::TlsConfig::builder().unversioned_rustls_crypto_provider(provider).build()
}

pub(super) fn for_sockets() -> Option<tungstenite::Connector> {
    let roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.to_vec() };
    let config =
        rustls::ClientConfig::builder_with_provider(rustls_graviola::default_provider().into())
            .with_safe_default_protocol_versions()
            .ok()?
            .with_root_certificates(roots)
            .with_no_client_auth();
    Some(tungstenite::Connector::Rustls(config.into()))
}
