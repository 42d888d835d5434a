//! A config's structs read from any serde format as derived ones do.

use crescent_genres::shooter::{Hero, Weapon};
use serde_json::from_str;

#[test]
fn a_table_changes_only_the_fields_that_it_names() {
    let hero: Hero = from_str(r#"{"speed": 9, "later": [1, {}], "weapon": "Bow"}"#).unwrap();
    assert_eq!(hero, Hero::default().speed(9.0).weapon("Bow".to_owned()));
    assert_eq!(from_str::<Weapon>("{}").unwrap(), Weapon::default());
}

#[test]
fn a_list_gives_the_first_fields_in_order() {
    let hero: Hero = from_str(r##"["#2f9bff", 3, 2.5]"##).unwrap();
    assert_eq!(hero, Hero::default().health(3).speed(2.5));
}

#[test]
fn a_repeated_key_and_a_value_of_another_kind_are_refused() {
    let error = |text| from_str::<Hero>(text).unwrap_err().to_string();
    assert!(
        error(r#"{"health": 1, "speed": 2, "health": 3}"#).contains("duplicate field `health`")
    );
    assert!(error(r#"{"health": "many"}"#).contains("expected u32"));
    assert!(error("7").contains("expected struct Hero"));
}
