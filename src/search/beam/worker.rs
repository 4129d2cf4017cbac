//! One thread's part in a beam: it takes a chunk of the stored layer, and expands it through the segment.
//!
//! States go through depth-first, a batch at a time, so the depths between two layers are never in memory whole and may
//! be of any width. Children keep the order of their parents, so those at the end come in the order of the next tree.

use std::mem::take;

use super::{
    expand::Expander,
    queue::{Output, Standing, Summary, Task, TaskQueue},
    rebuild::PathStack,
    schedule::Schedule,
    segment::Throttle,
    storage::{BackPointer, Batch, MAX_SEGMENT_STEPS, MoveCode},
    tree::{Chunk, Cursor},
};
use crate::search::{
    simd::{Bytes, Simd, apart},
    survivors::BATCH,
};

/// What turning to a batch costs, in states made.
const BATCH_WORK: u64 = 8;
/// The work between two looks at the queue: a fraction of a millisecond.
const TURN_WORK: u64 = 4096;

pub(super) struct Worker<const N: usize> {
    /// The parents of each step, and the children of the last.
    batches: Vec<Box<Batch<N>>>,
    expanders: Vec<Box<Expander>>,
    /// The counts of loose sides of each state of the chunk that has been loaded.
    loose_sides: Vec<Bytes>,
    current: Option<Expansion<N>>,
}

/// A task under way.
struct Expansion<const N: usize> {
    task: Task,
    stack: PathStack<N>,
    /// The steps before this one have no parents left, nor will have.
    drained: usize,
    /// The steps from `drained` up to this one are part-way through their batches.
    busy: usize,
    summary: Box<Summary>,
    output: Chunk,
    /// The last state written, and the way to its ancestor in the chunk.
    last: BackPointer,
    cursor: Cursor,
}

impl<const N: usize> Worker<N> {
    pub fn new() -> Worker<N> {
        Worker { batches: Vec::new(), expanders: Vec::new(), loose_sides: Vec::new(), current: None }
    }

    /// Goes on with its task, or takes the next, for a short while. Gives the work done: 0 if it has to wait.
    pub fn take_turn(&mut self, simd: impl Simd, queue: &TaskQueue) -> u64 {
        if !self.is_busy()
            && let Some(task) = queue.take_task()
        {
            self.begin(simd, task);
        }
        let Some(mut expansion) = self.current.take() else { return 0 };
        let (standing, before) = (queue.standing(&expansion.task), expansion.summary.work);
        if standing == Standing::Void {
            self.expanders.clear();
            return BATCH_WORK;
        }
        let steps = expansion.task.segment.steps.len();
        while standing == Standing::Due
            && expansion.summary.work < before + TURN_WORK
            && expansion.drained < steps
        {
            self.advance(simd, &mut expansion, queue);
        }
        let work = expansion.summary.work - before;
        if expansion.drained < steps {
            self.current = Some(expansion);
        } else {
            expansion.deliver_states(queue);
            queue.deliver(&expansion.task, Output::End(expansion.summary));
        }
        work
    }

    /// Whether it holds a task.
    pub fn is_busy(&self) -> bool {
        self.current.is_some()
    }

    pub fn drop_task(&mut self) {
        if self.current.take().is_some() {
            self.expanders.clear();
        }
    }

    pub fn begin(&mut self, simd: impl Simd, task: Task) {
        let (segment, depth) = (&task.segment, task.segment.layer.depth());
        self.batches.resize_with(self.batches.len().max(segment.steps.len() + 1), Batch::new);
        self.expanders.resize_with(self.expanders.len().max(segment.steps.len()), Expander::new);
        self.batches.iter_mut().for_each(|batch| batch.len = 0);
        self.loose_sides.clear();
        self.current = Some(Expansion {
            stack: PathStack::new(simd, &segment.tables, depth),
            drained: 0,
            busy: 0,
            summary: Box::new(Summary {
                throttles: task.thresholds.map(Throttle::new),
                ..Summary::default()
            }),
            output: Chunk::default(),
            last: BackPointer::default(),
            cursor: Cursor::new(depth),
            task,
        });
    }

    /// Fills or finishes one batch.
    fn advance(&mut self, simd: impl Simd, expansion: &mut Expansion<N>, queue: &TaskQueue) {
        let Expansion { task, stack, drained, busy, summary, .. } = expansion;
        let (segment, chunk) = (&*task.segment, &task.segment.layer.chunks[task.index]);
        let open_next = |worker: &mut Worker<N>, busy: &mut usize| {
            if let Some(evaluator) = &segment.steps[*busy].evaluator {
                evaluator.revalue(
                    simd,
                    &segment.tables.classes,
                    (&worker.loose_sides, *busy),
                    &mut worker.batches[*busy],
                );
            }
            *busy += 1;
        };
        if busy == drained {
            if *drained == 0 {
                stack.load(simd, &segment.tables, chunk, &mut self.batches[0], &mut self.loose_sides);
            }
            open_next(self, busy);
        }
        let at = *busy - 1;
        let [parents, children] = self.batches.get_disjoint_mut([at, at + 1]).expect("they differ");
        let (step, throttle, before) = (&segment.steps[at], &mut summary.throttles[at], children.len);
        let is_done = parents.len == 0
            || self.expanders[at].expand(simd, (&step.candidates, throttle.threshold, at), parents, children);
        throttle.count(&children.values[before..children.len], step.width);
        let schedule = Schedule::at(segment.layer.depth() + at, segment.tables.steps());
        summary.work += BATCH_WORK + schedule.work_for((children.len - before) as u64);
        if is_done {
            (parents.len, *busy) = (0, at);
            if at == *drained && stack.leaves_read == chunk.len() {
                (*drained, *busy) = (at + 1, at + 1);
            }
        }
        if at + 1 == segment.steps.len() {
            apart!(simd, expansion.write(children, queue));
        } else if !is_done {
            open_next(self, busy);
        }
    }
}

impl<const N: usize> Expansion<N> {
    /// Empties a batch of the next layer's states into the output.
    #[inline(always)]
    fn write(&mut self, batch: &mut Batch<N>, queue: &TaskQueue) {
        let (len, steps) = (take(&mut batch.len), self.task.segment.steps.len());
        let (segment, pointers) = (&*self.task.segment, &batch.pointers[..len]);
        self.summary.free.add_free_of(&batch.states[..len]);
        self.output.grades.extend(batch.values[..len].iter().map(|&value| segment.grade(value)));
        // The last state's, this batch's, and room to read past the end. Reading across a fresh write would stall.
        let mut moves = [self.last.moves; BATCH + 2];
        for (moves, pointer) in moves[1..].iter_mut().zip(pointers) {
            *moves = pointer.moves;
        }
        let mut last_origin = Some(self.last.origin).filter(|_| !self.output.nodes.is_empty());
        for (index, pointer) in (1..=BATCH).zip(pointers) {
            if last_origin.replace(pointer.origin) == Some(pointer.origin) {
                let shared = first_difference(&moves[index - 1], &moves[index]);
                let rest = moves[index..].as_flattened()[shared..].first_chunk().expect("there is room");
                self.output.push_first_moves(rest, steps - shared);
            } else {
                let shared =
                    self.cursor.seek(&segment.layer.chunks[self.task.index], pointer.origin as usize);
                let shared = if self.output.nodes.is_empty() { 0 } else { shared };
                self.output.push_moves(&[&self.cursor.path[shared..], &pointer.moves[..steps]].concat());
            }
        }
        self.last = pointers.last().copied().unwrap_or(self.last);
        if self.output.is_full() {
            self.deliver_states(queue);
        }
    }

    fn deliver_states(&mut self, queue: &TaskQueue) {
        if self.output.len() > 0 {
            let path = [&self.cursor.path, &self.last.moves[..self.task.segment.steps.len()]].concat();
            let chunk = Chunk { nodes: self.output.nodes.clone(), grades: self.output.grades.clone() };
            queue.deliver(&self.task, Output::States(chunk, path));
            self.output.nodes.clear();
            self.output.grades.clear();
        }
    }
}

/// The first step at which two descendants of one state differ.
#[inline(always)]
fn first_difference(a: &[MoveCode; MAX_SEGMENT_STEPS], b: &[MoveCode; MAX_SEGMENT_STEPS]) -> usize {
    let word = |&[a, b, c, d]: &[MoveCode; 4]| {
        u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
    };
    let (mut equal_bits, mut all_equal) = (0, 1);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let bits = (word(a) ^ word(b)).trailing_zeros();
        (equal_bits, all_equal) = (equal_bits + all_equal * bits, all_equal * (bits / u64::BITS));
    }
    (equal_bits / MoveCode::BITS) as usize
}
