//! Plain data, into and out of a VM.

use marquee_world::{Data, GameError, Scalar, Token, World, bail};

use crate::arguments::Push;
use crate::raw::{Arg, Attributes, Stack};

/// The size limit when reading data. A small table that refers to another many times can expand hugely.
const MAX_BYTES: usize = 4 << 20;

impl Stack<'_> {
    pub(crate) fn scalar(&self, index: usize) -> Option<Scalar> {
        match self.arg(index) {
            Arg::Bool(value) => Some(Scalar::Bool(value)),
            Arg::Number(number) => Some(Scalar::Number(number)),
            Arg::Vector(vector) => Some(Scalar::Vector(vector)),
            Arg::String(bytes) => Some(Scalar::String(bytes.into())),
            _ => None,
        }
    }

    /// Reads the value at `index` as plain data. An entity's `attr` counts as a table, and is read from
    /// `world`.
    pub(crate) fn take_data(&mut self, index: usize, world: &World) -> Result<Data, GameError> {
        let mut reader = Reader {
            world,
            tokens: Vec::new(),
            bytes: 0,
        };

        if self.arg(index) != Arg::Nil {
            reader.read(self, index, 0)?;
        }
        Ok(Data(reader.tokens))
    }

    /// Reads the values from `first` to the top of the stack as plain data.
    pub(crate) fn take_all_data(&mut self, first: usize) -> Result<Vec<Data>, GameError> {
        let state = self.game();
        (first..=self.len())
            .map(|index| self.take_data(index, &state.world))
            .collect()
    }

    /// Pushes plain data as a Luau value. `data` must be well formed.
    pub(crate) fn push_data(&mut self, data: &Data) {
        self.push_data_as(data, false);
    }

    pub(crate) fn push_data_as(&mut self, data: &Data, is_frozen: bool) {
        if data.0.is_empty() {
            self.push_nil();
        }

        // Each open table's place on the stack, and its last `NextIndex`.
        let mut open: Vec<(usize, usize)> = Vec::new();

        for token in &data.0 {
            match token {
                Token::Scalar(scalar) => self.push(scalar),
                Token::Open => open.push((self.push_table(), 0)),
                Token::Close => open
                    .pop()
                    .filter(|_| is_frozen)
                    .into_iter()
                    .for_each(|(table, _)| self.freeze(table)),
                Token::NextIndex => self.push(open.last_mut().map(|(_, last)| {
                    *last += 1;
                    *last
                })),
            }

            if let Some(&(table, _)) = open.last().filter(|&&(table, _)| self.len() == table + 2) {
                self.set(table);
            }
        }
    }
}

impl Push for &Scalar {
    fn push(self, stack: &Stack) {
        match self {
            Scalar::Bool(value) => stack.push_bool(*value),
            Scalar::Number(number) => stack.push_number(*number),
            Scalar::String(bytes) => stack.push_bytes(bytes),
            Scalar::Vector(vector) => stack.push_vector(*vector),
        }
    }
}

struct Reader<'a> {
    world: &'a World,
    tokens: Vec<Token>,
    bytes: usize,
}

impl Reader<'_> {
    fn read(&mut self, stack: &mut Stack, index: usize, depth: usize) -> Result<(), GameError> {
        if let Some(scalar) = stack.scalar(index) {
            return self.add(Token::Scalar(scalar));
        }
        let owner = stack
            .userdata::<Attributes>(index)
            .map(|attributes| attributes.0);
        let owner = owner.filter(|&entity| self.world.is_alive(entity));
        if owner.is_none() && stack.arg(index) != Arg::Table {
            bail!(
                "plain data holds only tables, strings, numbers, booleans and vectors, got {}",
                stack.type_name(index)
            );
        }
        if depth == Data::MAX_DEPTH {
            bail!("plain data is limited to 64 tables deep, and cannot contain itself");
        }

        self.add(Token::Open)?;
        if let Some(entity) = owner {
            for (name, value) in self.world.attributes(entity) {
                self.add(Token::Scalar(Scalar::String(name.as_bytes().into())))?;
                self.add(Token::Scalar(value.clone()))?;
            }
            return self.add(Token::Close);
        }

        let mut next_index = 1.0;

        stack.for_each_pair(index, |stack, key| {
            match stack.scalar(key).filter(Scalar::is_finite) {
                Some(Scalar::Number(number)) if number == next_index => {
                    next_index += 1.0;
                    self.add(Token::NextIndex)?;
                }
                Some(scalar) => self.add(Token::Scalar(scalar))?,
                None => bail!(
                    "plain data cannot have this {} as a key",
                    stack.type_name(key)
                ),
            }

            self.read(stack, key + 1, depth + 1)
        })?;

        self.add(Token::Close)
    }

    fn add(&mut self, token: Token) -> Result<(), GameError> {
        self.bytes += token.bytes();
        if self.bytes > MAX_BYTES {
            bail!("this plain data is over 4 MiB, which is more than anything takes");
        }

        self.tokens.push(token);
        Ok(())
    }
}
