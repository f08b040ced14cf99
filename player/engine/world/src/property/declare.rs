//! The macro that turns the property table into rows, storage and accessors.

/// Each row is `Name(storage) for kind { ... }`, holding in this order:
///
/// - at most one `present Property = value, INVALIDATES;`
/// - fields, `Property => field: RustType = default, Type, INVALIDATES;`
/// - at most one `packed flags { Property => getter @ bit, INVALIDATES; }`: booleans that share a byte.
///
/// `unstored` lists the properties that live in no row.
macro_rules! property_table {
    (
        $(
            $(#[doc = $row_doc:literal])*
            $Row:ident($storage:ident) for $kind:expr => {
                $(
                    present {
                        #[doc = $present_doc:literal]
                        $Present:ident = $when:literal, $($present_work:ident)|*;
                    }
                )?
                $(
                    #[doc = $doc:literal]
                    $Property:ident => $field:ident: $Stored:ty = $default:expr,
                        $ty:expr, $($work:ident)|*;
                )*
                $(
                    packed $flags:ident {
                        $(
                            #[doc = $flag_doc:literal]
                            $Flag:ident => $getter:ident @ $bit:literal, $($flag_work:ident)|*;
                        )*
                    }
                )?
            }
        )*
        ;
        unstored {
            $(
                #[doc = $unstored_doc:literal]
                $Unstored:ident: $unstored_ty:expr, $access:ident;
            )*
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum Property {
            $(
                $(#[doc = $present_doc] $Present,)?
                $(#[doc = $doc] $Property,)*
                $($(#[doc = $flag_doc] $Flag,)*)?
            )*
            $(#[doc = $unstored_doc] $Unstored,)*
        }

        impl Property {
            pub const ALL: &[Self] = &[
                $($(Self::$Present,)? $(Self::$Property,)* $($(Self::$Flag,)*)?)*
                $(Self::$Unstored,)*
            ];

            /// None for a property that lives in no row.
            pub fn default_value(self) -> Option<Value> {
                match self {
                    $(
                        $(Self::$Present => Some(Value::Bool(!$when)),)?
                        $(Self::$Property => Some(<$Stored as Stored>::to_value(&$default)),)*
                        $($(Self::$Flag => Some(Value::Bool(false)),)*)?
                    )*
                    $(Self::$Unstored => None,)*
                }
            }
        }

        pub(super) static PROPERTIES: [PropertyInfo; Property::ALL.len()] = [
            $(
                $(property_table!(@info $Present, $present_doc, Type::Bool,
                    Access::Presence { row: Row::$Row, when: $when }, $($present_work)*),)?
                $(property_table!(@info $Property, $doc, $ty,
                    Access::Field(Row::$Row), $($work)*),)*
                $($(property_table!(@info $Flag, $flag_doc, Type::Bool,
                    Access::Field(Row::$Row), $($flag_work)*),)*)?
            )*
            $(property_table!(@info $Unstored, $unstored_doc, $unstored_ty, Access::$access,),)*
        ];

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Row {
            $($(#[doc = $row_doc])* $Row,)*
        }

        impl Row {
            pub const ALL: &[Self] = &[$(Self::$Row,)*];
        }

        pub(super) static ROWS: [RowInfo; Row::ALL.len()] = [$(
            RowInfo {
                name: stringify!($Row),
                kind: $kind,
                properties: &[
                    $(Property::$Present,)? $(Property::$Property,)* $($(Property::$Flag,)*)?
                ],
            },
        )*];

        /// The rows, as the passes read them.
        pub mod rows {
            use super::*;

            /// A row's data, which [`crate::World::row`] looks up.
            pub trait RowData: Sized {
                #[doc(hidden)]
                fn find(world: &crate::World, entity: Entity) -> Option<&Self>;
            }

            $(
                $(#[doc = $row_doc])*
                #[derive(Clone, Debug, PartialEq)]
                pub struct $Row {
                    $(#[doc = $doc] pub $field: $Stored,)*
                    $(pub(super) $flags: u8,)?
                }

                #[allow(clippy::derivable_impls, reason = "only some rows could derive it")]
                impl Default for $Row {
                    fn default() -> Self {
                        Self { $($field: $default,)* $($flags: 0,)? }
                    }
                }

                $(impl $Row {
                    $(
                        #[doc = $flag_doc]
                        pub fn $getter(&self) -> bool {
                            self.$flags & (1 << $bit) != 0
                        }
                    )*
                })?

                impl shipyard::Component for $Row {
                    type Tracking = shipyard::track::Untracked;
                }

                impl RowData for $Row {
                    #[inline]
                    fn find(world: &crate::World, entity: Entity) -> Option<&Self> {
                        find(&world.rows.$storage, entity)
                    }
                }
            )*
        }

        /// Shipyard's storages, held directly: borrowing one from a `shipyard::World` would
        /// double the cost of a write.
        pub(crate) struct Rows {
            $($storage: SparseSet<rows::$Row>,)*
            /// Storages ask for one, though no row is tracked.
            timestamp: TrackingTimestamp,
        }

        impl Rows {
            pub(crate) fn new(timestamp: TrackingTimestamp) -> Self {
                Self { $($storage: SparseSet::new_custom_storage(),)* timestamp }
            }

            /// Gives `entity` a copy of the row that `source` has, or else the default one.
            pub(crate) fn attach(&mut self, entity: Entity, row: Row, source: Option<Entity>) {
                match row {
                    $(Row::$Row => {
                        let data = source.and_then(|source| find(&self.$storage, source));
                        let data = data.cloned().unwrap_or_default();
                        let _ = self.$storage.insert(entity.0, data, self.timestamp);
                    })*
                }
            }

            pub(crate) fn detach(&mut self, entity: Entity, row: Row) {
                match row {
                    $(Row::$Row => Storage::delete(&mut self.$storage, entity.0, self.timestamp),)*
                }
            }

            pub(crate) fn holders(&self, row: Row) -> impl Iterator<Item = Entity> {
                let id_at = move |index| match row {
                    $(Row::$Row => self.$storage.id_at(index),)*
                };

                (0..).map_while(id_at).map(Entity)
            }

            /// None when the property is no field, or its row is not attached.
            #[inline]
            pub(crate) fn read(&self, entity: Entity, property: Property) -> Option<Value> {
                match property {
                    $(
                        $(Property::$Property => {
                            Some(find(&self.$storage, entity)?.$field.to_value())
                        })*
                        $($(Property::$Flag => {
                            Some(Value::Bool(find(&self.$storage, entity)?.$getter()))
                        })*)?
                    )*
                    _ => None,
                }
            }

            /// Stores a field of an attached row. `Some` says that this changed it.
            #[inline]
            pub(crate) fn write(
                &mut self,
                entity: Entity,
                property: Property,
                value: Value,
            ) -> Option<()> {
                match property {
                    $(
                        $(Property::$Property => {
                            let value = <$Stored>::from_value(value)?;
                            let mut data = find(&self.$storage, entity)
                                .filter(|data| data.$field != value)?
                                .clone();
                            data.$field = value;
                            let _ = self.$storage.insert(entity.0, data, self.timestamp);
                        })*
                        $($(Property::$Flag => {
                            let value = bool::from_value(value)?;
                            let mut data = find(&self.$storage, entity)
                                .filter(|data| data.$getter() != value)?
                                .clone();
                            data.$flags ^= 1 << $bit;
                            let _ = self.$storage.insert(entity.0, data, self.timestamp);
                        })*)?
                    )*
                    _ => return None,
                }

                Some(())
            }
        }

        #[inline(always)]
        fn find<T: shipyard::Component>(storage: &SparseSet<T>, entity: Entity) -> Option<&T> {
            storage.as_slice().get(storage.index_of(entity.0)?)
        }
    };

    (@info $name:ident, $doc:literal, $ty:expr, $access:expr, $($work:ident)*) => {
        PropertyInfo {
            name: stringify!($name),
            doc: $doc,
            ty: $ty,
            access: $access,
            invalidates: Invalidates::empty()$(.union(Invalidates::$work))*,
        }
    };
}

pub(super) use property_table;
