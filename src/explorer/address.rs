//! The keys that the explorer adds to a position's address: how it is looked at, and what it is compared with.

use super::{Emphasis, ExplorerError, Layers, Look, Panel, look::order_named};
use crate::{
    formats::{Fields, FormatError},
    puzzle::{Cell, Position, Size},
};

/// What an address says besides its position.
pub(super) struct View {
    pub look: Look,
    pub compared: Option<Position>,
}

/// A key at its usual value is left out.
pub(super) fn write(position: &Position, look: &Look, compared: Option<&Position>) -> String {
    let usual = look_fields(&Look::default());
    let mut view: Vec<_> = look_fields(look).into_iter().filter(|field| !usual.contains(field)).collect();
    view.extend(compared.map(|compared| ("with", compared.address())));
    position.address_with(&view)
}

pub(super) fn read(fields: &Fields) -> Result<View, ExplorerError> {
    let compared = fields.get("with").map(Position::from_address).transpose()?;
    Ok(View { look: read_look(fields, fields.position()?.size())?, compared })
}

fn look_fields(look: &Look) -> Vec<(&'static str, String)> {
    let mut fields = vec![
        ("show", look.layers.names()),
        ("order", look.order.to_string()),
        ("turn", look.turns.to_string()),
        ("zoom", look.zoom.to_string()),
        ("panel", look.panel.name().into()),
        ("cell", look.chosen.map(|cell| cell.to_string()).unwrap_or_default()),
        ("region", look.region.iter().map(Cell::to_string).collect::<Vec<_>>().join("-")),
        ("motif", look.picked.map(|colour| colour.to_string()).unwrap_or_default()),
        ("emphasis", look.emphasis.name().into()),
        ("tray", if look.whole_tray { "all" } else { "fitting" }.into()),
    ];
    fields.extend(Look::STEERING_KEYS.into_iter().zip(look.steering.clone()));
    fields
}

/// The look with one key set as an address would set it, or left out.
#[cfg(target_arch = "wasm32")]
pub(super) fn changed_look(
    look: &Look,
    size: Size,
    key: &str,
    value: Option<&str>,
) -> Result<Look, ExplorerError> {
    let mut fields = Fields::default();
    for (name, old) in &look_fields(look) {
        let value = if *name == key { value } else { Some(old.as_str()) };
        if let Some(value) = value.filter(|value| *name == "show" || !value.is_empty()) {
            fields.add(name, value);
        }
    }
    read_look(&fields, size)
}

fn read_look(fields: &Fields, size: Size) -> Result<Look, ExplorerError> {
    let usual = Look::default();
    let mut region = fields.list("region", |cell| cell.parse().ok())?;
    region.retain(|&cell| cell < size.area());
    region.sort_unstable();
    region.dedup();
    let whole_tray = match fields.get("tray") {
        Some("all") => true,
        Some("fitting") | None => false,
        Some(_) => return Err(FormatError::DamagedAddress("tray").into()),
    };
    let mut look = Look {
        layers: fields.get("show").map_or(Ok(usual.layers), Layers::named)?,
        order: fields.get("order").map_or(Ok(usual.order.clone()), order_named)?,
        turns: fields.number("turn")?.map_or(0, |turns| (turns % 4) as u8),
        panel: fields.get("panel").map_or(Ok(usual.panel), Panel::named)?,
        chosen: fields.number("cell")?.filter(|&cell| cell < size.area()),
        region,
        picked: fields.number("motif")?.and_then(|colour| colour.try_into().ok()),
        emphasis: fields.get("emphasis").map_or(Ok(usual.emphasis), Emphasis::named)?,
        whole_tray,
        steering: Look::STEERING_KEYS.map(|key| fields.get(key).unwrap_or_default().into()),
        ..usual
    };
    look.set_zoom(fields.number("zoom")?.unwrap_or_default());
    Ok(look)
}
