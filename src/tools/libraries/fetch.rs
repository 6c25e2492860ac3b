//! Downloads a file from the first remote repository that has it, and checks it.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use sha1::{Digest, Sha1};
use ureq::Agent;

use super::Needs;
use crate::eval::host::reason;
use crate::platform;

const USUAL: [(&str, &str); 2] =
    [("central", "https://repo1.maven.org/maven2"), ("clojars", "https://repo.clojars.org")];
const MAX_BYTES: u64 = 256 << 20;
const PATIENCE: Duration = Duration::from_secs(30);
const MAX_TIME: Duration = Duration::from_secs(900);

pub(crate) struct Remotes {
    agent: Agent,
    addresses: Vec<String>,
}

impl Remotes {
    /// The project's own repositories, and then those of the usual two that it has not replaced.
    pub(crate) fn of(needs: &Needs) -> Result<Remotes, String> {
        let usual = USUAL.iter().filter(|(name, _)| needs.remotes.iter().all(|own| own.0 != *name));
        let own = needs.remotes.iter().filter_map(|(_, address)| address.as_deref());
        let addresses: Vec<String> =
            own.chain(usual.map(|it| it.1)).map(|it| it.trim_end_matches('/').into()).collect();
        if let Some(address) =
            addresses.iter().find(|it| !it.starts_with("https://") && !is_local(it))
        {
            return Err(match address.strip_prefix("file:") {
                Some(_) => format!(
                    "falken does not fetch from a folder, such as {address}\nhint: name the folder \
                     with :mvn/local-repo in deps.edn, or with :local-repo in project.clj."
                ),
                None => format!(
                    "{address} is not an https address, so what came from it could be forged\n\
                     hint: try the same address with https://."
                ),
            });
        }
        #[expect(deprecated, reason = "the other provider is a large C library, and needs CMake")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let config = Agent::config_builder()
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(PATIENCE))
            .timeout_global(Some(MAX_TIME));
        Ok(Remotes { agent: config.build().into(), addresses })
    }

    /// Puts the file at `place`, whole or not at all. `progress` is told the bytes so far and in all.
    pub(crate) fn fetch(
        &self,
        path: &str,
        place: &Path,
        progress: &dyn Fn(u64, Option<u64>),
    ) -> Result<(), String> {
        let (name, mut trouble) = (path.rsplit('/').next().unwrap_or(path), None);
        for address in &self.addresses {
            let url = format!("{address}/{path}");
            let bytes = match self.get(&url, progress) {
                Ok(Some(bytes)) => bytes,
                Ok(None) => continue,
                Err(error) => {
                    trouble.get_or_insert(error);
                    continue;
                }
            };
            let stated = self.get(&format!("{url}.sha1"), &|_, _| {})?;
            let stated = stated.ok_or(format!("{url} has no checksum, so it was not kept"))?;
            let actual: String =
                Sha1::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
            if !String::from_utf8_lossy(&stated)
                .to_lowercase()
                .split_whitespace()
                .any(|it| it == actual)
            {
                return Err(format!(
                    "{url} does not match its checksum, so it was not kept\nhint: try again."
                ));
            }
            let folder = place.parent().map_or(Ok(()), std::fs::create_dir_all);
            let written =
                folder.and_then(|()| platform::files::replace_file_durably(place, &bytes));
            return written
                .map_err(|it| format!("cannot write {}: {}", place.display(), reason(&it)));
        }
        Err(trouble.unwrap_or_else(|| {
            let asked = self.addresses.join(" and ");
            format!("no repository has {name}\nhint: check the library's name and version. falken asked {asked}.")
        }))
    }

    /// None if the server has no such file.
    fn get(
        &self,
        url: &str,
        progress: &dyn Fn(u64, Option<u64>),
    ) -> Result<Option<Vec<u8>>, String> {
        let failed = |why: String| {
            format!("cannot fetch {url}: {why}\nhint: check your connection, and try again.")
        };
        let request = self.agent.get(url).config();
        let request = if is_local(url) { request.proxy(None) } else { request.https_only(true) };
        let mut response = match request.build().call() {
            Err(ureq::Error::StatusCode(404)) => return Ok(None),
            outcome => outcome.map_err(|error| failed(error.to_string()))?,
        };
        let (size, mut bytes) = (response.body().content_length(), Vec::new());
        let mut body = response.body_mut().with_config().limit(MAX_BYTES).reader();
        while (&mut body)
            .take(1 << 16)
            .read_to_end(&mut bytes)
            .map_err(|it| failed(it.to_string()))?
            > 0
        {
            progress(bytes.len() as u64, size);
        }
        Ok(Some(bytes))
    }
}

fn is_local(address: &str) -> bool {
    let uri = address.parse::<ureq::http::Uri>();
    uri.is_ok_and(|uri| matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")))
}
