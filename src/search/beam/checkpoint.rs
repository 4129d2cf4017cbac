//! Saves and restores a beam's stored layer.
//!
//! Numbers are little-endian. First come the depth and the number of chunks, in 32 bits each, and 128 bytes with a bit
//! for each piece that is free in some state. Each chunk then has its numbers of nodes and of states, in 32 bits each,
//! its nodes in 16 bits (`tree.rs`), and a byte for each state's grade.

use std::io::{self, Read, Write};

use super::{
    layer::Layer,
    pass::Stored,
    spec::max_layer_bytes,
    storage::{MoveCode, PieceSet},
    tables::BeamTables,
    tree::{self, Chunk, Node},
};

pub(super) fn damaged() -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, "it is damaged")
}

fn read_into(saved: &mut dyn Read, bytes: &mut [u8]) -> io::Result<()> {
    let cause =
        |error: io::Error| if error.kind() == io::ErrorKind::UnexpectedEof { damaged() } else { error };
    saved.read_exact(bytes).map_err(cause)
}

pub(super) fn read<const BYTES: usize>(saved: &mut dyn Read) -> io::Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    read_into(saved, &mut bytes).map(|()| bytes)
}

/// A count from 1 to `most`.
pub(super) fn read_count(saved: &mut dyn Read, most: u64) -> io::Result<usize> {
    let count = u32::from_le_bytes(read(saved)?);
    if (1..=most).contains(&count.into()) { Ok(count as usize) } else { Err(damaged()) }
}

fn write_counts(out: &mut dyn Write, counts: [usize; 2]) -> io::Result<()> {
    out.write_all(counts.map(|count| (count as u32).to_le_bytes()).as_flattened())
}

impl Stored {
    pub fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        write_counts(out, [self.depth(), self.layer.chunks.len()])?;
        self.free.0.as_flattened().iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))?;
        for Chunk { nodes, grades } in &self.layer.chunks {
            write_counts(out, [nodes.len(), grades.len()])?;
            out.write_all(nodes.iter().map(|node| node.to_le_bytes()).collect::<Vec<_>>().as_flattened())?;
            out.write_all(grades)?;
        }
        Ok(())
    }

    pub fn restore(&mut self, saved: &mut dyn Read) -> io::Result<()> {
        let max_bytes = max_layer_bytes(self.spec.largest_layer());
        let mut layer = Layer::new(read_count(saved, self.tables.steps() as u64)?);
        let (chunks, mut free) = (read_count(saved, max_bytes)?, PieceSet::default());
        for word in free.0.as_flattened_mut() {
            *word = u64::from_le_bytes(read(saved)?);
        }
        for _ in 0..chunks {
            let room = max_bytes.saturating_sub(layer.bytes);
            let mut nodes = vec![[0; 2]; read_count(saved, room / 2)?];
            let mut grades = vec![0; read_count(saved, nodes.len() as u64)?];
            read_into(saved, nodes.as_flattened_mut())?;
            read_into(saved, &mut grades)?;
            let chunk = Chunk { nodes: nodes.into_iter().map(Node::from_le_bytes).collect(), grades };
            if !is_sound(&self.tables, layer.depth(), &chunk) {
                return Err(damaged());
            }
            layer.push_chunk(chunk);
        }
        self.take_up(layer, free);
        Ok(())
    }

    /// Moves a new pass to a layer that was read.
    pub fn take_up(&mut self, layer: Layer, free: PieceSet) {
        (0..layer.depth()).for_each(|depth| self.evaluator.advance(&self.tables, depth));
        (self.layer, self.free, self.dropped_a_state) = (layer.into(), free, true);
    }
}

/// Whether it is a tree of legal moves, with a leaf at this depth for each grade and no other.
pub(super) fn is_sound(tables: &BeamTables, leaf_depth: usize, chunk: &Chunk) -> bool {
    let (mut path, mut is_used, mut leaves) =
        (Vec::<MoveCode>::new(), vec![false; tables.plan.pool.len() + 1], 0);
    for &node in &chunk.nodes {
        let (climb, mov) = tree::read(node);
        let Some(depth) = path.len().checked_sub(climb).filter(|&depth| depth < leaf_depth) else {
            return false;
        };
        if climb > 0 && path.len() < leaf_depth {
            return false;
        }
        path.drain(depth..).for_each(|mov| is_used[usize::from(mov / 4)] = false);
        let Some(mov) = mov else {
            if climb == 0 {
                return false;
            }
            continue;
        };
        if !tables.allows(depth, mov)
            || std::mem::replace(&mut is_used[usize::from(mov / 4)], !tables.is_hole(mov))
        {
            return false;
        }
        path.push(mov);
        leaves += usize::from(path.len() == leaf_depth);
    }
    leaves == chunk.len() && path.len() == leaf_depth
}
