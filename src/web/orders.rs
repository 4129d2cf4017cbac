//! What `<e2-orders>` knows of the order on show.

use wasm_bindgen::prelude::*;

use crate::{
    formats::write,
    puzzle::Side,
    study::{OrderChoice, Sketch, spec::open_puzzle},
    view::labs::{OrderPanel, Room},
};

/// An order's one spelling.
#[wasm_bindgen(js_name = spellOrder)]
pub fn spell_order(order: &str) -> Result<String, JsError> {
    Ok(order.parse::<OrderChoice>()?.to_string())
}

/// Any puzzle that a study can name, as text that the other elements read too.
#[wasm_bindgen(js_name = puzzleJson)]
pub fn puzzle_json(puzzle: &str) -> Result<String, JsError> {
    Ok(write::puzzle_json(&open_puzzle(puzzle)?, None))
}

#[wasm_bindgen]
pub struct Sketching {
    sketch: Sketch,
    puzzle_text: String,
}

impl Sketching {
    pub(super) fn panel(&self) -> OrderPanel<'_> {
        OrderPanel { sketch: &self.sketch, puzzle_text: &self.puzzle_text }
    }
}

#[wasm_bindgen]
impl Sketching {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: String, order: &str) -> Result<Sketching, JsError> {
        Ok(Sketching { sketch: Sketch::new(&puzzle, order)?, puzzle_text: puzzle })
    }

    pub fn change(&mut self, puzzle: String, order: &str) -> Result<(), JsError> {
        self.sketch.change(&puzzle, order)?;
        self.puzzle_text = puzzle;
        Ok(())
    }

    pub fn order(&self) -> String {
        self.sketch.choice().to_string()
    }

    pub fn scrub(&mut self, cells: usize) {
        self.sketch.scrub(cells);
    }

    #[wasm_bindgen(js_name = beginDrawing)]
    pub fn begin_drawing(&mut self) {
        self.sketch.begin_drawing();
    }

    #[wasm_bindgen(js_name = endDrawing)]
    pub fn end_drawing(&mut self) {
        self.sketch.end_drawing();
    }

    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: i32, y: i32, is_dragging: bool) {
        self.sketch.point_at(x, y, is_dragging);
    }

    /// Sides are counted clockwise from the top.
    #[wasm_bindgen(js_name = moveCursor)]
    pub fn move_cursor(&mut self, side: usize, is_pen_down: bool) {
        self.sketch.move_cursor(Side::ALL[side % 4], is_pen_down);
    }

    #[wasm_bindgen(js_name = drawAtCursor)]
    pub fn draw_at_cursor(&mut self) {
        self.sketch.draw_at_cursor();
    }

    pub fn undo(&mut self) {
        self.sketch.erase(1);
    }

    pub fn clear(&mut self) {
        self.sketch.erase(usize::MAX);
    }

    #[wasm_bindgen(js_name = finishWith)]
    pub fn finish_with(&mut self, name: &str) -> Result<(), JsError> {
        Ok(self.sketch.finish_with(name)?)
    }

    pub fn markup(&self, width: u32) -> String {
        self.panel().markup(Room { width }).into_string()
    }
}
