//! The players whom a server refuses. They are kept in a store of their own, which scripts cannot reach.

use std::path::PathBuf;
use std::time::SystemTime;

use marquee_store::{Store, StoreError};
use marquee_world::{Data, Scalar, Seconds, Token, UserId};

#[derive(Default)]
pub struct Bans {
    store: Store,
    /// A server that has never banned anyone makes no file.
    may_have_any: bool,
}

impl Bans {
    pub fn at(file: PathBuf) -> Self {
        Self {
            may_have_any: file.exists(),
            store: Store::at(file, None),
        }
    }

    /// The seconds since 1970, which is the clock that bans go by outside tests.
    pub(crate) fn wall_clock() -> Seconds {
        Seconds(
            SystemTime::UNIX_EPOCH
                .elapsed()
                .unwrap_or_default()
                .as_secs_f64(),
        )
    }

    /// A ban is stored as the array `{ until, reason }`.
    pub(crate) fn add(
        &mut self,
        user: UserId,
        reason: &str,
        until: Seconds,
    ) -> Result<(), StoreError> {
        let [until, reason] = [
            Scalar::Number(until.0),
            Scalar::String(reason.as_bytes().into()),
        ]
        .map(Token::Scalar);

        self.may_have_any = true;
        self.write(
            user,
            &Data(vec![
                Token::Open,
                Token::NextIndex,
                until,
                Token::NextIndex,
                reason,
                Token::Close,
            ]),
        )
    }

    pub fn remove(&mut self, user: UserId) -> Result<(), StoreError> {
        match self.may_have_any {
            true => self.write(user, &Data::default()),
            false => Ok(()),
        }
    }

    /// The reason and the time left, if the player is banned.
    pub(crate) fn find(
        &mut self,
        user: UserId,
        now: Seconds,
    ) -> Result<Option<(String, Seconds)>, StoreError> {
        if !self.may_have_any {
            return Ok(None);
        }

        Ok(
            match &self.store.get(user.0.to_string().as_bytes())?.0[..] {
                [
                    _,
                    _,
                    Token::Scalar(Scalar::Number(until)),
                    _,
                    Token::Scalar(Scalar::String(reason)),
                    _,
                ] if *until > now.0 => Some((
                    String::from_utf8_lossy(reason).into_owned(),
                    Seconds(until - now.0),
                )),
                _ => None,
            },
        )
    }

    fn write(&mut self, user: UserId, ban: &Data) -> Result<(), StoreError> {
        self.store.set(user.0.to_string().as_bytes(), ban)?;
        self.store.flush()
    }
}
