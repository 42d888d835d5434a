//! One object's SQLite database. Cloudflare holds back every answer and socket message until the
//! writes before it are durable, so whatever has been acknowledged is stored.

use crate::refusal::{Outcome, Refusal};
use serde::de::DeserializeOwned;
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use worker::{SqlCursor, SqlStorage, SqlStorageValue, State, Storage};

#[wasm_bindgen]
extern "C" {
    type Transactions;
    #[wasm_bindgen(method, catch, js_name = transactionSync)]
    fn run(
        this: &Transactions,
        work: &mut dyn FnMut() -> Result<(), JsValue>,
    ) -> Result<(), JsValue>;
}

/// The values of a statement's `?`s.
macro_rules! values {
    ($($value:expr),*) => { vec![$(worker::SqlStorageValue::from($value)),*] };
}
pub(crate) use values;

type Values = Vec<SqlStorageValue>;

pub struct Database {
    storage: Storage,
    sql: SqlStorage,
    /// The statements that lead to today's tables. Add to the end; never change one that was deployed.
    migrations: &'static [&'static str],
    is_open: Cell<bool>,
}

impl Database {
    pub fn new(state: &State, migrations: &'static [&'static str]) -> Self {
        let storage = state.storage();
        Self { sql: storage.sql(), storage, migrations, is_open: Cell::new(false) }
    }

    /// False where nothing was ever written. It then writes nothing, so a mistyped name leaves no trace.
    pub fn open(&self) -> Outcome<bool> {
        let is_made = "SELECT count(*) FROM sqlite_master WHERE name = 'migrations'";
        if !self.is_open.get() && self.number(is_made, values![])? > 0.0 {
            self.create()?;
        }
        Ok(self.is_open.get())
    }

    /// Makes the tables, or brings them up to date.
    pub fn create(&self) -> Outcome<()> {
        if !self.is_open.get() {
            self.transaction(|| self.migrate())?;
            self.is_open.set(true);
        }
        Ok(())
    }

    fn migrate(&self) -> Outcome<()> {
        self.run("CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)", values![])?;
        let done = self.number("SELECT count(*) FROM migrations", values![])? as usize;
        let Some(to_do) = self.migrations.get(done..) else {
            let message = "a later backend wrote this data; deploy that one again";
            return Err(Refusal::new(503, "newer_data", message));
        };
        for statements in to_do {
            self.run(statements, values![])?;
            self.run("INSERT INTO migrations DEFAULT VALUES", values![])?;
        }
        Ok(())
    }

    pub async fn erase(&self) -> Outcome<()> {
        self.is_open.set(false);
        Ok(self.storage.delete_all().await?)
    }

    /// Keeps all of `work`'s writes, or none if it fails or panics.
    pub fn transaction(&self, mut work: impl FnMut() -> Outcome<()>) -> Outcome<()> {
        let mut outcome = Ok(());
        let committed = self.storage.as_raw().unchecked_ref::<Transactions>().run(&mut || {
            outcome = work();
            if outcome.is_ok() { Ok(()) } else { Err("rolled back".into()) }
        });
        outcome?;
        Ok(committed.map_err(worker::Error::from)?)
    }

    pub fn run(&self, sql: &str, values: Values) -> Outcome<SqlCursor> {
        Ok(self.sql.exec(sql, values)?)
    }

    pub fn rows<T: DeserializeOwned>(&self, sql: &str, values: Values) -> Outcome<Vec<T>> {
        Ok(self.run(sql, values)?.to_array()?)
    }

    /// The text in each row of a statement that gives one column.
    pub fn texts(&self, sql: &str, values: Values) -> Outcome<Vec<String>> {
        let rows = self.run(sql, values)?.raw().collect::<Result<Vec<_>, _>>()?;
        let text =
            |value| if let SqlStorageValue::String(text) = value { Some(text) } else { None };
        Ok(rows.into_iter().flatten().filter_map(text).collect())
    }

    /// The one value that a statement gives, if any.
    pub fn value(&self, sql: &str, values: Values) -> Outcome<Option<SqlStorageValue>> {
        Ok(self.run(sql, values)?.raw().last().transpose()?.and_then(|mut row| row.pop()))
    }

    pub fn text(&self, sql: &str, values: Values) -> Outcome<Option<String>> {
        Ok(match self.value(sql, values)? {
            Some(SqlStorageValue::String(text)) => Some(text),
            _ => None,
        })
    }

    pub fn bytes(&self, sql: &str, values: Values) -> Outcome<Option<Vec<u8>>> {
        Ok(match self.value(sql, values)? {
            Some(SqlStorageValue::Blob(bytes)) => Some(bytes),
            _ => None,
        })
    }

    /// 0 where there is none.
    pub fn number(&self, sql: &str, values: Values) -> Outcome<f64> {
        Ok(match self.value(sql, values)? {
            Some(SqlStorageValue::Integer(number)) => number as f64,
            Some(SqlStorageValue::Float(number)) => number,
            _ => 0.0,
        })
    }
}
