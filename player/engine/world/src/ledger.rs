//! Counts the bytes of the lists and long strings that properties hold, so that they can be limited.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{GameError, Value, bail};

const MAX_BYTES: usize = 1 << 30;
/// Anything smaller is bounded by the limit on entities.
const SMALLEST_COUNTED: usize = 96;
const SMALLEST_SWEEP: usize = 1 << 20;
/// The approximate cost of an allocation and of a reference to it.
const OVERHEAD: usize = 48;

/// Keeps a reference to each value that it has counted, and so can tell when no property has it any more.
#[derive(Default)]
pub(crate) struct Ledger {
    by_address: FxHashMap<usize, Value>,
    bytes: usize,
    bytes_after_sweep: usize,
}

impl Ledger {
    pub(crate) fn admit(&mut self, value: &Value) -> Result<(), GameError> {
        let bytes = value.heap_bytes();
        let Some((address, _)) = allocation(value).filter(|_| bytes >= SMALLEST_COUNTED) else {
            return Ok(());
        };
        if self.by_address.contains_key(&address) {
            return Ok(());
        }

        if self.bytes + bytes > (self.bytes_after_sweep * 2).clamp(SMALLEST_SWEEP, MAX_BYTES) {
            self.sweep();
        }
        if self.bytes + bytes > MAX_BYTES {
            bail!("the lists and names in a world's properties are limited to 1 GiB in all");
        }

        self.bytes += bytes;
        self.by_address.insert(address, value.clone());
        Ok(())
    }

    fn sweep(&mut self) {
        let is_shared = |value: &Value| allocation(value).is_some_and(|(_, holders)| holders > 1);

        for (_, value) in self.by_address.extract_if(|_, value| !is_shared(value)) {
            self.bytes -= value.heap_bytes();
        }
        self.bytes_after_sweep = self.bytes;
    }
}

/// A value's address, and how many references there are to it.
fn allocation(value: &Value) -> Option<(usize, usize)> {
    fn of<T: ?Sized>(shared: &Arc<T>) -> Option<(usize, usize)> {
        Some((Arc::as_ptr(shared).addr(), Arc::strong_count(shared)))
    }

    match value {
        Value::String(string) => of(string),
        Value::Strings(strings) => of(strings),
        Value::Vectors(vectors) => of(vectors),
        Value::Spans(spans) => of(spans),
        Value::Numbers(numbers) => of(numbers),
        _ => None,
    }
}

impl Value {
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::String(string) => OVERHEAD + string.len(),
            Self::Strings(strings) => strings.iter().map(|string| OVERHEAD + string.len()).sum(),
            Self::Vectors(vectors) => OVERHEAD + size_of_val(&**vectors),
            Self::Numbers(numbers) => OVERHEAD + size_of_val(&**numbers),
            Self::Spans(spans) => {
                let strings = spans.iter().flat_map(crate::TextSpan::strings);
                OVERHEAD
                    + size_of_val(&**spans)
                    + strings.map(|string| OVERHEAD + string.len()).sum::<usize>()
            }
            _ => 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A list that counts as just over 64 MiB, though all its items share one string.
    fn large_list() -> Value {
        Value::Strings(vec![Arc::<str>::from("a".repeat(1024)); 62_700].into())
    }

    #[test]
    fn lists_that_are_held_fill_the_limit_and_dropped_ones_make_room() {
        let mut ledger = Ledger::default();
        let admitted = |_| Some(large_list()).filter(|list| ledger.admit(list).is_ok());
        let mut held: Vec<_> = (0..20).filter_map(admitted).collect();
        assert_eq!(held.len(), 15);

        held.pop();
        assert!(ledger.admit(&large_list()).is_ok());
    }
}
