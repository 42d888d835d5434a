//! Saying no, with the reason.

use crescent_protocol::Problem;
use serde::{Deserialize, Serialize};
use worker::{Response, console_error};

pub type Outcome<T = Response> = Result<T, Refusal>;

/// The error of a limit that is counted by the day.
pub const OVER_ALLOWANCE: &str = "over_allowance";

#[derive(Serialize, Deserialize)]
pub struct Refusal {
    pub status: u16,
    pub problem: Problem,
}

impl Refusal {
    pub fn new(status: u16, error: &str, message: impl Into<String>) -> Self {
        Self { status, problem: Problem { error: error.into(), message: message.into() } }
    }

    pub fn bad(message: impl Into<String>) -> Self {
        Self::new(400, "bad_request", message)
    }

    pub fn unknown_token() -> Self {
        let message = "send `Authorization: Bearer TOKEN`, with a token from POST /v1/players";
        Self::new(401, Problem::UNKNOWN_TOKEN, message)
    }
}

impl From<worker::Error> for Refusal {
    fn from(error: worker::Error) -> Self {
        console_error!("{error}");
        Self::new(500, "internal", "the backend failed; try again")
    }
}

impl From<serde_json::Error> for Refusal {
    fn from(error: serde_json::Error) -> Self {
        worker::Error::from(error).into()
    }
}

pub fn respond(outcome: Outcome) -> worker::Result<Response> {
    outcome.or_else(|Refusal { status, problem }| {
        let response = Response::from_json(&problem)?.with_status(status);
        match status {
            401 => response.headers().set("WWW-Authenticate", "Bearer")?,
            429 if problem.error == OVER_ALLOWANCE => {
                response.headers().set("Retry-After", "60")?
            }
            429 => response.headers().set("Retry-After", "1")?,
            _ => {}
        }
        Ok(response)
    })
}

pub fn json(value: &impl Serialize) -> Outcome {
    Ok(Response::from_json(value)?)
}

pub fn no_content() -> Outcome {
    Ok(Response::empty()?.with_status(204))
}
