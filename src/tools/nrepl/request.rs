//! A client's message, and the way to answer it.

use std::io::Write;
use std::net::{Shutdown, TcpStream};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use super::bencode::{Dictionary, Item};

pub(super) struct Client {
    pub(super) stream: Mutex<TcpStream>,
    /// Whether it will send no more. It may still be listening.
    pub(super) has_left: AtomicBool,
}

pub(super) struct Request {
    pub(super) client: Arc<Client>,
    pub(super) fields: Dictionary,
    /// The session that it names, or else one that lasts only for it.
    pub(super) session: String,
}

impl Request {
    pub(super) fn new(client: &Arc<Client>, fields: Dictionary) -> Request {
        let mut request = Request { client: Arc::clone(client), fields, session: String::new() };
        request.session = request.text("session").map_or_else(new_session_id, str::to_owned);
        request
    }

    /// Newer versions of CIDER put `cider/` before the operations that are not nREPL's own.
    pub(super) fn operation(&self) -> &str {
        self.text("op").unwrap_or_default().trim_start_matches("cider/")
    }

    pub(super) fn text(&self, key: &str) -> Option<&str> {
        if let Some(Item::Text(text)) = self.fields.get(key) { Some(text) } else { None }
    }

    /// The first of these fields that is there and not empty.
    pub(super) fn any_text(&self, keys: &[&str]) -> Option<&str> {
        keys.iter().find_map(|key| self.text(key).filter(|text| !text.is_empty()))
    }

    pub(super) fn count(&self, key: &str) -> Option<usize> {
        let Some(Item::Number(number)) = self.fields.get(key) else { return None };
        usize::try_from(*number).ok().filter(|count| *count > 0)
    }

    pub(super) fn reply<'a>(&self, fields: impl IntoIterator<Item = (&'a str, Item)>) {
        let id = self.fields.get("id").map(|id| ("id", id.clone()));
        let own = id.into_iter().chain([("session", self.session.as_str().into())]);
        let message = Item::dictionary(fields.into_iter().chain(own)).encode();
        let mut stream = self.client.stream.lock().unwrap_or_else(PoisonError::into_inner);
        if stream.write_all(message.as_bytes()).is_err() {
            // After half a message, nothing more could be understood.
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    /// The last reply.
    pub(super) fn finish<'a>(
        &self,
        status: &[&str],
        fields: impl IntoIterator<Item = (&'a str, Item)>,
    ) {
        let status = Item::list(status.iter().copied().chain(["done"]));
        self.reply(fields.into_iter().chain([("status", status)]));
    }
}

/// It is shaped like a UUID, which some clients take it for.
pub(super) fn new_session_id() -> String {
    let digits = |&count: &usize| (0..count).map(|_| fastrand::digit(16)).collect::<String>();
    [8, 4, 4, 4, 12].iter().map(digits).collect::<Vec<_>>().join("-")
}
