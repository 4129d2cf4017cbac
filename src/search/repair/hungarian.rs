//! The cheapest matching of cells to pieces: the Hungarian method, by shortest augmenting paths.
//!
//! Costs come as a row for each cell and a column for each piece. There may be more pieces than cells.

/// Dearer than all the seams of any board.
pub const FORBIDDEN: i32 = 1 << 14;

/// No cost is less than its cell's price plus its piece's, and those of the matching equal that sum.
pub struct Matching {
    pub cell_prices: Vec<i32>,
    /// One for each piece, and a last one from which each path starts.
    columns: Vec<Column>,
}

#[derive(Clone, Copy, Default)]
pub struct Column {
    pub cell: Option<usize>,
    /// At most 0, and 0 for a piece with no cell.
    pub price: i32,
    slack: i32,
    reached_from: usize,
    is_reached: bool,
}

impl Matching {
    pub fn with_capacity(pieces: usize) -> Matching {
        Matching { cell_prices: Vec::with_capacity(pieces), columns: Vec::with_capacity(pieces + 1) }
    }

    pub fn reset(&mut self, cells: usize, pieces: usize) {
        self.cell_prices.clear();
        self.cell_prices.resize(cells, 0);
        self.columns.clear();
        self.columns.resize(pieces + 1, Column::default());
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns[..self.columns.len() - 1]
    }

    /// Matches one more cell if one of its cheapest pieces is free, which is far quicker than a path among ties.
    pub fn match_directly(&mut self, costs: &[i32], cell: usize) -> bool {
        let count = self.columns().len();
        let row = self.columns.iter_mut().zip(&costs[cell * count..][..count]);
        match row.min_by_key(|(column, cost)| (*cost - column.price, column.cell.is_some())) {
            Some((column, &cost)) if column.cell.is_none() => {
                column.cell = Some(cell);
                self.cell_prices[cell] = cost;
                true
            }
            _ => false,
        }
    }

    /// Matches one more cell.
    pub fn augment(&mut self, costs: &[i32], cell: usize) {
        let count = self.columns().len();
        self.columns.iter_mut().for_each(|column| (column.slack, column.is_reached) = (i32::MAX, false));
        self.columns[count].cell = Some(cell);
        let mut end = count;
        while let Some(cell) = self.columns[end].cell {
            end = self.reach_further(end, cell, &costs[cell * count..][..count]);
        }
        while end != count {
            let previous = self.columns[end].reached_from;
            self.columns[end].cell = self.columns[previous].cell;
            end = previous;
        }
    }

    /// Adds a column and its cell to the tree of paths, and gives the nearest column outside it.
    fn reach_further(&mut self, from: usize, cell: usize, row: &[i32]) -> usize {
        self.columns[from].is_reached = true;
        let (mut step, mut nearest) = (i32::MAX, 0);
        for (index, (column, cost)) in self.columns.iter_mut().zip(row).enumerate() {
            if !column.is_reached {
                let reduced = cost - self.cell_prices[cell] - column.price;
                if reduced < column.slack {
                    (column.slack, column.reached_from) = (reduced, from);
                }
                if column.slack < step {
                    (step, nearest) = (column.slack, index);
                }
            }
        }
        for column in &mut self.columns {
            match column.cell {
                Some(cell) if column.is_reached => {
                    self.cell_prices[cell] += step;
                    column.price -= step;
                }
                _ => column.slack -= step,
            }
        }
        nearest
    }
}
