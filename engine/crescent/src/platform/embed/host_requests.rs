//! What a game asks of the app that holds it.

use crate::host::{DeviceRequest, Haptic, LogLevel, Request, ShellRequest};
use std::collections::VecDeque;

/// A host that never reads them must not fill memory.
const MOST_KEPT: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum HostRequest {
    Ready,
    Error(String),
    Log(String),
    Warning(String),
    Haptic(Haptic),
    WatchTilt,
    /// The text being edited, and the caret's place in it in bytes.
    ShowKeyboard(String, usize),
    HideKeyboard,
    Exit,
    ShowBreak,
    ShowReward(String),
    Playing(bool),
    /// Any words and then a link, and the byte at which the link starts.
    Share(String, usize),
}

impl HostRequest {
    pub fn share(words: &str, link: &str) -> Self {
        let text = if words.is_empty() { link.to_owned() } else { format!("{words} {link}") };
        let start = text.len() - link.len();
        Self::Share(text, start)
    }
}

#[derive(Default)]
pub(super) struct HostRequests(VecDeque<HostRequest>);

impl HostRequests {
    pub fn push(&mut self, request: HostRequest) {
        if self.0.len() == MOST_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(request);
    }

    pub fn forward(&mut self, request: Request) {
        self.push(match request {
            Request::Log(LogLevel::Info, line) => HostRequest::Log(line),
            Request::Log(LogLevel::Warning, line) => HostRequest::Warning(line),
            Request::Device(DeviceRequest::Haptic(haptic)) => HostRequest::Haptic(haptic),
            Request::Device(DeviceRequest::WatchTilt) => HostRequest::WatchTilt,
            Request::Device(DeviceRequest::BeginText(entry)) => {
                HostRequest::ShowKeyboard(entry.text, entry.caret)
            }
            Request::Device(DeviceRequest::EndText) => HostRequest::HideKeyboard,
            Request::Shell(ShellRequest::Ad(None)) => HostRequest::ShowBreak,
            Request::Shell(ShellRequest::Ad(Some(reward))) => HostRequest::ShowReward(reward),
            Request::Shell(ShellRequest::Playing(playing)) => HostRequest::Playing(playing),
            _ => return,
        });
    }

    pub fn pop(&mut self) -> Option<HostRequest> {
        self.0.pop_front()
    }
}
