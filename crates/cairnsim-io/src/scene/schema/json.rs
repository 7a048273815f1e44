//! The JSON Schema of a scene. The tables derive theirs, and this file has those of the values with custom parsers.

use super::spellings::{
    Count, Deferred, FrictionCurve, Gravitation, Interval, Radii, Signal, Span, Three, Values,
};
use super::{Distribution, Record};
use crate::parse::units::{Kind, Length, Quantity, Ratio, Speed, Time, Vector};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};
use std::borrow::Cow;

impl crate::scene::Scene {
    /// The JSON Schema of scene files, which gives editors completion. It checks only keys and the form of values, so a
    /// scene that fits it may still be refused.
    pub fn json_schema() -> String {
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(forbid_null));
        let mut schema = settings.into_generator().into_root_schema_for::<super::Scene>();
        schema.insert("title".into(), "A cairnsim scene".into());
        format!("{:#}", schema.as_value())
    }
}

/// Removes null from the allowed types. TOML has no null, and editors would offer it for every optional key.
fn forbid_null(schema: &mut Schema) {
    for (key, null) in [("type", json!("null")), ("anyOf", json!({ "type": "null" }))] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| *choice != null);
        }
    }
}

/// Implements `JsonSchema` for types whose schema is repeated at each use, and not referred to by name.
macro_rules! inline_schemas {
    ($([$($generics:tt)*] $kind:ty => |$generator:pat_param| $schema:expr;)+) => {$(
        impl<$($generics)*> JsonSchema for $kind {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )+};
}

inline_schemas! {
    [K: Kind] Quantity<K> => |_| json_schema!({
        "type": ["number", "string"],
        "title": format!("{} [{}]", K::DIMENSION.name, K::DIMENSION.symbols()),
    });
    [K: Kind, const N: usize] Vector<K, N> => |g| list::<Quantity<K>>(g, N);
    [T: JsonSchema] Three<T> => |g| list::<T>(g, 3);
    [K: Kind] Span<K> => |g| json_schema!({
        "type": "array", "minItems": 2, "maxItems": 2,
        // An end may be `inf`, which JSON lacks, so editors give it to the validator as null.
        "items": any_of([g.subschema_for::<Quantity<K>>(), json_schema!({ "enum": [null] })]),
    });
    [S: JsonSchema] Deferred<S> => |g| g.subschema_for::<S>();
    [] Gravitation => |_| json_schema!({ "type": ["boolean", "number"] });
    [] Values => |_| json_schema!({ "type": "object", "additionalProperties": { "type": ["boolean", "number"] } });
    [] Count => |_| json_schema!({ "type": ["number", "string"], "minimum": 1 });
    [] Interval => |g| any_of([g.subschema_for::<Quantity<Time>>(), json_schema!({ "const": "none" })]);
    [] FrictionCurve => |g| any_of([
        g.subschema_for::<Quantity<Ratio>>(),
        g.subschema_for::<Vec<(Quantity<Speed>, Quantity<Ratio>)>>(),
    ]);
    [] Radii => |g| any_of([
        g.subschema_for::<Quantity<Length>>(),
        g.subschema_for::<Vector<Length, 2>>(),
        g.subschema_for::<Distribution>(),
    ]);
    [K: Kind] Signal<K> => |g| any_of([
        g.subschema_for::<Quantity<K>>(),
        g.subschema_for::<Vec<(Quantity<Time>, Quantity<K>)>>(),
        g.subschema_for::<Record>(),
    ]);
}

fn list<T: JsonSchema>(generator: &mut SchemaGenerator, length: usize) -> Schema {
    let items = generator.subschema_for::<T>();
    json_schema!({ "type": "array", "items": items, "minItems": length, "maxItems": length })
}

fn any_of<const N: usize>(choices: [Schema; N]) -> Schema {
    json_schema!({ "anyOf": choices[..] })
}
