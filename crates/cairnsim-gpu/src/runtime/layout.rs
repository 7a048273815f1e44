//! Defines the Rust twins of WGSL structs, in a way that lets a test compare the two layouts.

/// Defines structs that are copied to or from the device byte for byte. Each has the name and the fields of a WGSL
/// struct. Where WGSL's alignment leaves a gap, the Rust struct has a field whose name ends in `padding`.
///
/// In tests it also defines a function `layouts`, from which `shader/tests.rs` checks every field.
macro_rules! shared_structs {
    ($(
        $(#[$comment:meta])*
        struct $name:ident { $($(#[$field_comment:meta])* $field:ident: $kind:ty,)* }
    )*) => {
        $(
            $(#[$comment])*
            #[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
            #[repr(C)]
            pub(crate) struct $name { $($(#[$field_comment])* pub $field: $kind,)* }

            #[cfg(test)]
            impl $crate::runtime::layout::Shared for $name {
                fn scalars(path: &str, offset: usize) -> Vec<$crate::runtime::layout::Scalar> {
                    let fields = [$(<$kind as $crate::runtime::layout::Shared>::scalars(
                        &format!("{path}.{}", stringify!($field)),
                        offset + std::mem::offset_of!(Self, $field),
                    )),*];
                    fields.into_iter().flatten().collect()
                }
            }
        )*

        #[cfg(test)]
        pub(crate) fn layouts() -> Vec<$crate::runtime::layout::Layout> {
            vec![$($crate::runtime::layout::Layout {
                name: stringify!($name),
                size: size_of::<$name>(),
                scalars: <$name as $crate::runtime::layout::Shared>::scalars(stringify!($name), 0),
            }),*]
        }
    };
}

pub(crate) use shared_structs;

/// Where a struct keeps each of its numbers.
#[cfg(test)]
pub(crate) struct Layout {
    pub name: &'static str,
    /// The size of the struct, in bytes.
    pub size: usize,
    /// Every number of the struct, in the order of declaration. Arrays and inner structs are flattened.
    pub scalars: Vec<Scalar>,
}

/// One number of a struct.
#[cfg(test)]
#[derive(Debug, PartialEq)]
pub(crate) struct Scalar {
    /// The names of the struct and of the fields that lead to the number, joined by dots.
    pub path: String,
    /// The name of the number's type.
    pub kind: &'static str,
    /// The distance from the start of the struct, in bytes.
    pub offset: usize,
}

/// A type that a shared struct can hold.
#[cfg(test)]
pub(crate) trait Shared {
    /// The numbers of a value of this type that has this `path` and starts at `offset`.
    fn scalars(path: &str, offset: usize) -> Vec<Scalar>;
}

#[cfg(test)]
macro_rules! shared_numbers {
    ($($kind:ty),*) => {$(
        impl Shared for $kind {
            fn scalars(path: &str, offset: usize) -> Vec<Scalar> {
                vec![Scalar { path: path.to_owned(), kind: stringify!($kind), offset }]
            }
        }
    )*};
}

#[cfg(test)]
shared_numbers!(f32, i32, u32);

#[cfg(test)]
impl<T: Shared, const N: usize> Shared for [T; N] {
    fn scalars(path: &str, offset: usize) -> Vec<Scalar> {
        (0..N).flat_map(|k| T::scalars(path, offset + k * size_of::<T>())).collect()
    }
}
