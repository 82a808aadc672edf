//! Finds a model's files in a folder, or downloads them once from the Hugging Face Hub.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use ureq::tls::{RootCerts, TlsConfig};

const ANSWER_TIMEOUT: Option<Duration> = Some(Duration::from_secs(60));
const DOWNLOAD_TIMEOUT: Option<Duration> = Some(Duration::from_secs(3600));

pub fn read(model: &str, file: &str) -> Result<Vec<u8>> {
    let path = match Path::new(model).is_dir() {
        true => Path::new(model).join(file),
        false => cached(model, file)?,
    };
    std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
}

fn cached(model: &str, file: &str) -> Result<PathBuf> {
    let folder =
        dirs::cache_dir().context("there is no cache folder")?.join("corrigo/hub").join(model);
    let path = folder.join(file);
    if !path.exists() {
        let offline = std::env::var("HF_HUB_OFFLINE").unwrap_or_default().to_uppercase();
        let offline = ["1", "ON", "YES", "TRUE"].contains(&offline.as_str());
        ensure!(!offline, "it is no folder, and HF_HUB_OFFLINE forbids downloading {file}");
        let hub = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
        let url = format!("{}/{model}/resolve/main/{file}", hub.trim_end_matches('/'));
        eprintln!("downloading {url}");
        download(&url, &folder, &path)
            .with_context(|| format!("it is no folder, and {url} cannot be downloaded"))?;
    }
    Ok(path)
}

fn download(url: &str, folder: &Path, path: &Path) -> Result<()> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let config = ureq::config::Config::builder()
        .tls_config(tls)
        .timeout_connect(ANSWER_TIMEOUT)
        .timeout_recv_response(ANSWER_TIMEOUT)
        .timeout_recv_body(DOWNLOAD_TIMEOUT);
    let response = match config.build().new_agent().get(url).call() {
        // The Hub answers 401 for a name that it does not know, as for a private one.
        Err(ureq::Error::StatusCode(status @ (401 | 403 | 404))) => {
            bail!(
                "HTTP {status}: check the name, or save a private model in a folder and name that"
            )
        }
        response => response?,
    };
    std::fs::create_dir_all(folder)?;
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    std::io::copy(&mut response.into_body().into_reader(), &mut partial)?;
    partial.persist(path)?;
    Ok(())
}
