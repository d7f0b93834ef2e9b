//! Every public item, used as a dependent crate would use it. These files guard the compatibility promise: if one
//! stops compiling, so does someone's program. Add a line for each new item, and never change or remove one.
#![allow(dead_code, reason = "the test is that it compiles")]
#![allow(clippy::type_complexity, clippy::implied_bounds_in_impls, reason = "all is spelt out on purpose")]

use dwindle::grid::{Cell, Direction};

/// Each method can be called with whatever its signature allowed, and returns all that it promised.
/// `it` stands for `self`, and generic parameters go in square brackets.
macro_rules! methods {
    ($owner:ty; $(
        $(#[$gate:meta])? fn $name:ident $([$($generics:tt)*])? ($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)?;
    )*) => {$(
        $(#[$gate])?
        const _: () = {
            fn call<$($($generics)*)?>($($argument: $type),*) $(-> $result)? {
                <$owner>::$name($($argument),*)
            }
        };
    )*};
}

/// The same for a free function.
macro_rules! function {
    (fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $result:ty;) => {
        const _: () = {
            fn call($($argument: $type),*) -> $result {
                $name($($argument),*)
            }
        };
    };
}

/// The type has these traits.
macro_rules! implements {
    (for[$($generics:tt)*] $type:ty => $($traits:tt)*) => {
        const _: () = {
            fn hide<$($generics)*>(value: $type) -> impl $($traits)* {
                value
            }
        };
    };
    ($type:ty => $($traits:tt)*) => {
        implements!(for[] $type => $($traits)*);
    };
}

/// The enum has these variants, and unless they end in `..` it has no others.
/// A variant can be made unless its own fields end in `..`.
macro_rules! variants {
    ($enum:ident: $($name:ident $(($($tuple:tt)*))? $({$($fields:tt)*})?,)* ..) => {
        $(variants!(@one $enum $name $(($($tuple)*))? $({$($fields)*})?);)*
    };
    ($enum:ident: $($name:ident $(($($tuple:tt)*))?),*) => {
        $(variants!(@one $enum $name $(($($tuple)*))?);)*
        const _: fn($enum) = |value| match value {
            $($enum::$name { .. } => {})*
        };
    };
    (@one $enum:ident $name:ident) => {
        const _: $enum = $enum::$name;
    };
    (@one $enum:ident $name:ident ($($type:ty),*)) => {
        const _: fn($($type),*) -> $enum = $enum::$name;
    };
    (@one $enum:ident $name:ident {$($field:ident: $type:ty,)* ..}) => {
        const _: fn($enum) -> Option<($($type,)*)> = |value| match value {
            $enum::$name { $($field,)* .. } => Some(($($field,)*)),
            _ => None,
        };
    };
    (@one $enum:ident $name:ident {$($field:ident: $type:ty),*}) => {
        const _: fn($($type),*) -> $enum = |$($field),*| $enum::$name { $($field),* };
    };
}

/// The trait can be implemented with its required methods alone, or with all of them, and used as an object.
macro_rules! implementable {
    ($trait:ident; required { $($required:tt)* } provided { $($provided:tt)* }) => {
        implementable!($trait with $($required)*);
        implementable!($trait with $($required)* $($provided)*);
    };
    ($trait:ident with $(fn $name:ident $arguments:tt $(-> $result:ty)?;)*) => {
        const _: &dyn $trait = {
            struct Own;
            #[allow(unused_variables)]
            impl $trait for Own {
                $(fn $name $arguments $(-> $result)? { unreachable!("it is only compiled") })*
            }
            &Own
        };
    };
}

mod engine;
mod explaining;
#[cfg(feature = "flatzinc")]
mod flatzinc;
#[cfg(feature = "formats")]
mod formats;
mod grid;
mod learning;
mod lines;
mod model;
mod puzzle_kit;
mod puzzles;
mod search;
mod sudoku;
#[cfg(feature = "testing")]
mod testing;

// These may be called in a constant.
const _: (usize, usize, (isize, isize)) = (Cell::new(0, 1).row(), Cell::new(0, 1).column(), Direction::Down.offset());
