//! Whether JSON holds at least what the release gave. `tests/released/README.md` has the rules.

use serde_json::Value;

const FIRST_SIGNATURE: &str = "4ffb4833d862a560";
const VIEWER: &str = "https://e2.bucas.name/#";

/// `path` names the place in the whole, for messages.
pub fn differences(released: &Value, now: &Value, path: &str) -> Vec<String> {
    let is_match = match (released, now) {
        (Value::Object(released), Value::Array(items)) if released.contains_key("<has>") => {
            let has = |wanted| items.iter().any(|item| differences(wanted, item, "").is_empty());
            let lost = released["<has>"].as_array().unwrap().iter().filter(|wanted| !has(wanted));
            return lost.map(|wanted| format!("{path} has nothing like {wanted}")).collect();
        }
        (Value::Object(released), Value::Object(now)) => {
            let of_key = |(key, released): (&String, &Value)| match now.get(key) {
                Some(now) => differences(released, now, &format!("{path}.{key}")),
                None => vec![format!("{path}.{key} is gone")],
            };
            return released.iter().flat_map(of_key).collect();
        }
        (Value::Array(released), Value::Array(now)) if released.len() == now.len() => {
            let of_item = |index| differences(&released[index], &now[index], &format!("{path}[{index}]"));
            return (0..now.len()).flat_map(of_item).collect();
        }
        (Value::Number(released), Value::Number(now)) if released.is_f64() || now.is_f64() => {
            let (released, now) = (released.as_f64().unwrap(), now.as_f64().unwrap());
            (released - now).abs() <= 1e-9 * released.abs()
        }
        (Value::String(link), Value::String(now)) if link.starts_with(VIEWER) && now.starts_with(VIEWER) => {
            let fields: Vec<&str> = now[VIEWER.len()..].split('&').collect();
            link[VIEWER.len()..].split('&').all(|field| fields.contains(&field))
        }
        _ => match released.as_str() {
            Some("<number>") => now.is_number(),
            Some("<text>") => now.is_string(),
            Some("<list>") => now.is_array(),
            Some("<boolean>") => now.is_boolean(),
            Some("<any>") => true,
            Some(FIRST_SIGNATURE) => now.as_str().is_some_and(|now| now.len() == FIRST_SIGNATURE.len()),
            _ => released == now,
        },
    };
    if is_match { Vec::new() } else { vec![format!("{path} was {released}, and is {now}")] }
}

/// The same keys, with any value of the same kind where the board that a beam finds could change it.
pub fn for_any_board(released: &Value) -> Value {
    const OF_THE_PROBLEM: [&str; 7] = ["width", "height", "placed", "legal", "faults", "seed", "finished"];
    let loosen = |(key, value): (&String, &Value)| {
        let kind = match value {
            _ if OF_THE_PROBLEM.contains(&key.as_str()) => value.clone(),
            Value::Number(_) => "<number>".into(),
            Value::Array(_) => "<list>".into(),
            Value::String(text) if !text.starts_with('<') => "<text>".into(),
            _ => value.clone(),
        };
        (key.clone(), kind)
    };
    Value::Object(released.as_object().unwrap().iter().map(loosen).collect())
}

#[test]
fn additions_pass_and_losses_fail() {
    use serde_json::json;

    let link = format!("{VIEWER}a=1&b=2");
    let released =
        json!({"a": {"b": [1, 2.5]}, "time": "<number>", "link": link, "rows": {"<has>": [{"c": 1}]}});
    let now =
        json!({"a": {"b": [1.0, 2.5], "new": 0}, "time": 3, "link": link + "&c=3", "rows": [{}, {"c": 1}]});
    assert_eq!(differences(&released, &now, ""), [""; 0]);
    for (key, value) in [
        ("a", json!({})),
        ("a", json!({"b": [1]})),
        ("a", json!({"b": [1, 2.6]})),
        ("time", json!("3")),
        ("link", json!(format!("{VIEWER}a=1&b=22"))),
        ("rows", json!([{"c": 2}])),
    ] {
        let mut changed = now.clone();
        changed[key] = value;
        assert_eq!(differences(&released, &changed, "").len(), 1, "{changed}");
    }
}
