//! The macro that turns the property table into components, storage and accessors.

/// Each component is `Name(storage) for kind [rules] => { ... }`, holding in this order:
///
/// - at most one `present { Property = value, INVALIDATES [rules]; }`
/// - fields, `Property => field: RustType = default, Type, INVALIDATES [rules];`
/// - at most one `packed flags { Property => getter @ bit, INVALIDATES; }`: booleans that share a byte.
///
/// `[rules]` is optional, and lists calls of the methods of `ComponentRules` or `PropertyRules`.
/// `unstored` lists the properties that live in no component.
macro_rules! property_table {
    (
        $(
            $(#[doc = $component_doc:literal])*
            $Component:ident($storage:ident) for $kind:ident $([$($component_rules:tt)*])? => {
                $(
                    present {
                        #[doc = $present_doc:literal]
                        $Present:ident = $when:literal, $($present_work:ident)|* $([$($present_rules:tt)*])?;
                    }
                )?
                $(
                    #[doc = $doc:literal]
                    $Property:ident => $field:ident: $Stored:ty = $default:expr,
                        $ty:expr, $($work:ident)|* $([$($rules:tt)*])?;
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

            /// None for a property that lives in no component.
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
                    Access::Presence { component: Component::$Component, when: $when }, $($present_work)*; $($($present_rules)*)?),)?
                $(property_table!(@info $Property, $doc, $ty,
                    Access::Field(Component::$Component), $($work)*; $($($rules)*)?),)*
                $($(property_table!(@info $Flag, $flag_doc, Type::Bool,
                    Access::Field(Component::$Component), $($flag_work)*;),)*)?
            )*
            $(property_table!(@info $Unstored, $unstored_doc, $unstored_ty, Access::$access,;),)*
        ];

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Component {
            $($(#[doc = $component_doc])* $Component,)*
        }

        impl Component {
            pub const ALL: &[Self] = &[$(Self::$Component,)*];
        }

        pub(super) static COMPONENTS: [ComponentInfo; Component::ALL.len()] = [$(
            ComponentInfo {
                name: stringify!($Component),
                kind: $kind,
                rules: property_table!(@rules ComponentRules; $($($component_rules)*)?),
                properties: &[
                    $(Property::$Present,)? $(Property::$Property,)* $($(Property::$Flag,)*)?
                ],
            },
        )*];

        /// The component structs, which the engine's passes read directly.
        pub mod components {
            use super::*;

            /// A component's data, which [`crate::World::component`] looks up.
            pub trait ComponentData: Sized {
                #[doc(hidden)]
                fn find(world: &crate::World, entity: Entity) -> Option<&Self>;
            }

            $(
                $(#[doc = $component_doc])*
                #[derive(Clone, Debug, PartialEq)]
                pub struct $Component {
                    $(#[doc = $doc] pub $field: $Stored,)*
                    $(pub(super) $flags: u8,)?
                }

                #[allow(clippy::derivable_impls, reason = "only some rows could derive it")]
                impl Default for $Component {
                    fn default() -> Self {
                        Self { $($field: $default,)* $($flags: 0,)? }
                    }
                }

                $(impl $Component {
                    $(
                        #[doc = $flag_doc]
                        pub fn $getter(&self) -> bool {
                            self.$flags & (1 << $bit) != 0
                        }
                    )*
                })?


                impl ComponentData for $Component {
                    #[inline]
                    fn find(world: &crate::World, entity: Entity) -> Option<&Self> {
                        world.components.$storage.get(entity)
                    }
                }
            )*
        }

        #[derive(Default)]
        pub(crate) struct Components {
            $($storage: Column<components::$Component>,)*
        }

        impl Components {
            /// Gives `entity` a copy of `source`'s component, or else the default value.
            pub(crate) fn attach(&mut self, entity: Entity, component: Component, source: Option<Entity>) {
                match component {
                    $(Component::$Component => {
                        let data = source.and_then(|source| self.$storage.get(source));
                        let data = data.cloned().unwrap_or_default();
                        self.$storage.insert(entity, data);
                    })*
                }
            }

            pub(crate) fn detach(&mut self, entity: Entity, component: Component) {
                match component {
                    $(Component::$Component => self.$storage.remove(entity),)*
                }
            }

            pub(crate) fn holders(&self, component: Component) -> impl Iterator<Item = Entity> {
                let holder_at = move |index| match component {
                    $(Component::$Component => self.$storage.holder_at(index),)*
                };

                (0..).map_while(holder_at)
            }

            /// Reads a field. `None` if the property is not a field, or its component is not attached.
            #[inline]
            pub(crate) fn read(&self, entity: Entity, property: Property) -> Option<Value> {
                match property {
                    $(
                        $(Property::$Property => {
                            Some(self.$storage.get(entity)?.$field.to_value())
                        })*
                        $($(Property::$Flag => {
                            Some(Value::Bool(self.$storage.get(entity)?.$getter()))
                        })*)?
                    )*
                    _ => None,
                }
            }

            /// Writes a field of an attached component. Only [`super::Written`] calls it, once for each form of value.
            #[inline(always)]
            pub(super) fn write<const OUTLINES: bool>(
                &mut self,
                entity: Entity,
                property: Property,
                value: &Value,
            ) -> Option<()> {
                // With a value of any form, every arm is live. Inlined together, those would need a stack frame of many
                // pages, which each write would have to probe.
                match property {
                    $(
                        $(Property::$Property => run::<_, OUTLINES>(self, entity, <$Stored>::from_value(value)?, |all, entity, value| {
                            let data = all.$storage.get_mut(entity).filter(|data| data.$field != value)?;
                            data.$field = value;
                            Some(())
                        }),)*
                        $($(Property::$Flag => run::<_, OUTLINES>(self, entity, bool::from_value(value)?, |all, entity, value| {
                            all.$storage.get_mut(entity).filter(|data| data.$getter() != value)?.$flags ^= 1 << $bit;
                            Some(())
                        }),)*)?
                    )*
                    _ => None,
                }
            }
        }

        #[inline(always)]
        fn run<T, const OUTLINES: bool>(
            all: &mut Components,
            entity: Entity,
            value: T,
            write: impl FnOnce(&mut Components, Entity, T) -> Option<()>,
        ) -> Option<()> {
            match OUTLINES {
                true => outlined(all, entity, value, write),
                false => write(all, entity, value),
            }
        }

        #[inline(never)]
        fn outlined<T>(
            all: &mut Components,
            entity: Entity,
            value: T,
            write: impl FnOnce(&mut Components, Entity, T) -> Option<()>,
        ) -> Option<()> {
            write(all, entity, value)
        }
    };

    (@info $name:ident, $doc:literal, $ty:expr, $access:expr, $($work:ident)*; $($rules:tt)*) => {
        PropertyInfo {
            name: stringify!($name),
            doc: $doc,
            ty: $ty,
            access: $access,
            invalidates: Invalidates::empty()$(.union(Invalidates::$work))*,
            rules: property_table!(@rules PropertyRules; $($rules)*),
        }
    };

    (@rules $Rules:ident; $($rule:ident($($argument:expr),*)),*) => {
        $Rules::NONE$(.$rule($($argument),*))*
    };
}

pub(super) use property_table;
