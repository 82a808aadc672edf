//! Finds a model's files in a folder, or downloads them once from the Hugging Face Hub.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ureq::tls::{RootCerts, TlsConfig};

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
        let hub = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
        let url = format!("{hub}/{model}/resolve/main/{file}");
        eprintln!("downloading {url}");
        download(&url, &folder, &path)
            .with_context(|| format!("it is no folder, and {url} cannot be downloaded"))?;
    }
    Ok(path)
}

fn download(url: &str, folder: &Path, path: &Path) -> Result<()> {
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
    let response =
        ureq::config::Config::builder().tls_config(tls).build().new_agent().get(url).call()?;
    std::fs::create_dir_all(folder)?;
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    std::io::copy(&mut response.into_body().into_reader(), &mut partial)?;
    partial.persist(path)?;
    Ok(())
}
