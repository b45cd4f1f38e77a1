//! A ply that looks only at the predecessors of what the last ply decided.
//!
//! An undecided predecessor of a new loss is a win. An undecided predecessor of a new win is a loss
//! only if all its other moves lose too, so those are played forwards.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::image::{Images, News, Successors};
use super::kernel::{Vector, any, load, merge, unload};
use super::links::{Link, Links};
use super::part::Part;
use super::plane::Plane;
use super::ply::Ply;
use crate::pages::prefetch;
use crate::rules::{Animal, Bitboard, HandPiece, MoveList, Piece, Square};
use crate::tablebase::index::{LionPair, MOVER, Man, PLACEMENTS, Placement, StateSet, Tactics};

/// Plays `ply` on `part`, and returns how many placements changed. `marks` is empty before and after.
#[simd]
pub(super) fn follow<S: Simd>(
    simd: S,
    links: &Links,
    ply: Ply,
    part: &mut Part,
    successors: &Successors,
    images: &mut Images,
    marks: &mut Plane,
) -> usize {
    let pair = part.pair;
    let moves = Moves::new(links, pair, successors);
    let mut found = Predecessors::new(part.undecided, marks);
    for news in successors.of(pair).1 {
        moves.unplay_men(simd, *news, &mut found);
    }
    for (to, reached) in pair.lion_steps() {
        for news in successors.of(reached).1 {
            let after = reached.placement(news.placement.into());
            if !after.squares.contains(pair.mover) {
                let states = load(simd, &news.states());
                let taken = moves.in_hand(simd, after, states);
                moves.unplay_arrival(simd, after.squares, after.order.number(), to, states, taken, &mut found);
            }
        }
    }

    let mut changed = 0;
    let mut pending = Vec::new();
    for batch in found.finish(simd).chunks(BATCH) {
        let mut candidates: ArrayVec<(Placement, StateSet), BATCH> =
            batch.iter().map(|&number| (pair.placement(number), std::mem::take(&mut marks[number]))).collect();
        for (placement, _) in &candidates {
            for block in part.flip.blocks(placement.squares) {
                prefetch(&images.planes[block.plane][block.placement(placement.order.number())]);
            }
        }
        if !ply.finds_wins() {
            moves.keep_losses(simd, &mut candidates, &mut pending);
        }
        for (placement, states) in candidates.iter().filter(|(_, states)| states.any()) {
            part.settle(simd, ply, *placement, load(simd, states), images);
            changed += 1;
        }
    }
    part.count_round(simd, ply, 0..PLACEMENTS);
    changed
}

/// How many candidates are played forwards together, so that their cache misses overlap.
const BATCH: usize = 16;

/// How many predecessors wait for their fetches.
const QUEUE: usize = 256;

/// Collects undecided predecessors. They wait in a queue while their undecided states are fetched.
struct Predecessors<'a> {
    undecided: &'a Plane,
    marks: &'a mut Plane,
    marked: [u64; PLACEMENTS.div_ceil(64)],
    queue: [(usize, StateSet); QUEUE],
    queued: usize,
}

impl<'a> Predecessors<'a> {
    fn new(undecided: &'a Plane, marks: &'a mut Plane) -> Self {
        Self { undecided, marks, marked: [0; _], queue: [(0, StateSet::EMPTY); _], queued: 0 }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, placement: usize, states: Vector<S>) {
        prefetch(&self.undecided[placement]);
        self.queue[self.queued % QUEUE] = (placement, unload(states));
        self.queued += usize::from(any(states));
        if self.queued == QUEUE {
            drain(simd, self);
        }
    }

    /// The marked placements, in rising order.
    #[inline(always)]
    fn finish<S: Simd>(mut self, simd: S) -> Vec<usize> {
        drain(simd, &mut self);
        let mut placements = Vec::new();
        for (place, mut word) in self.marked.into_iter().enumerate() {
            while word != 0 {
                placements.push(64 * place + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        placements
    }
}

/// Marks the queued states that are undecided.
#[simd]
#[inline(never)]
fn drain<S: Simd>(simd: S, found: &mut Predecessors<'_>) {
    let mut kept = 0;
    for entry in 0..std::mem::take(&mut found.queued) {
        let (placement, states) = found.queue[entry];
        let states = load(simd, &states) & load(simd, &found.undecided[placement]);
        found.queue[kept] = (placement, unload(states));
        kept += usize::from(any(states));
    }
    for (placement, states) in &found.queue[..kept] {
        merge(simd, &mut found.marks[*placement], load(simd, states));
        found.marked[placement / 64] |= 1 << (placement % 64);
    }
}

/// A successor to read for a candidate: pulled back through `last`, then through `first`.
struct Pending<'a> {
    candidate: usize,
    successor: &'a StateSet,
    first: Link,
    last: Link,
}

/// Plays the moves of single placements of one lion pair, backwards and forwards.
struct Moves<'a> {
    links: &'a Links,
    tactics: &'static Tactics,
    pair: &'static LionPair,
    after_man_move: &'a Plane,
    after_lion_step: Vec<(Square, &'static LionPair, &'a Plane)>,
    /// By kind and square: where such a man can step to, promoted or not.
    targets: [[Bitboard; Square::COUNT]; HandPiece::ALL.len()],
    /// By kind and square: where he can have come from.
    origins: [[Bitboard; Square::COUNT]; HandPiece::ALL.len()],
}

impl<'a> Moves<'a> {
    fn new(links: &'a Links, pair: &'static LionPair, successors: &Successors<'a>) -> Self {
        let targets = HandPiece::ALL.map(|kind| {
            let animals = Animal::ALL.into_iter().filter(move |animal| animal.in_hand() == Some(kind));
            std::array::from_fn(|from| {
                let steps =
                    animals.clone().flat_map(|animal| Piece::new(MOVER, animal).steps(Square::from_index(from)));
                steps.collect::<Bitboard>() & pair.free()
            })
        });
        let origins = targets.map(|targets| {
            std::array::from_fn(|to| {
                pair.free().filter(|from| targets[from.index()].contains(Square::from_index(to))).collect()
            })
        });
        let after_lion_step = pair.lion_steps().map(|(to, reached)| (to, reached, successors.of(reached).0)).collect();
        Self {
            links,
            tactics: Tactics::get(),
            pair,
            after_man_move: successors.of(pair).0,
            after_lion_step,
            targets,
            origins,
        }
    }

    #[inline(always)]
    fn may_own<S: Simd>(&self, simd: S, man: Man, states: Vector<S>) -> bool {
        any(states & load(simd, &self.tactics.owned(MOVER, man)))
    }

    /// The squares and kinds of the men that the mover has on the board in some of `states`.
    #[inline(always)]
    fn movable<S: Simd>(
        &self,
        simd: S,
        placement: Placement,
        states: Vector<S>,
    ) -> impl Iterator<Item = (Square, HandPiece)> + use<S> {
        let mut owned = Bitboard::EMPTY;
        for (square, man) in placement.men() {
            owned = std::hint::select_unpredictable(self.may_own(simd, man, states), owned.with(square), owned);
        }
        owned.map(move |square| (square, placement.order.men()[placement.squares.rank_of(square)].kind()))
    }

    /// The kinds that the mover holds in some of `states`.
    #[inline(always)]
    fn in_hand<S: Simd>(&self, simd: S, placement: Placement, states: Vector<S>) -> Kinds {
        let mut kinds = Kinds::default();
        for man in Man::all() {
            kinds.add_if(placement.order.is_held(man) & self.may_own(simd, man, states), man.kind());
        }
        kinds
    }

    /// Finds the positions from which a man's step or drop leads to `news`.
    #[inline(always)]
    fn unplay_men<S: Simd>(&self, simd: S, news: News, found: &mut Predecessors) {
        let Self { links, pair, .. } = *self;
        let (after, states) = (pair.placement(news.placement.into()), load(simd, &news.states()));
        let (order, taken) = (after.order.number(), self.in_hand(simd, after, states));
        for (to, kind) in self.movable(simd, after, states) {
            let others = after.squares.without(to);
            let drop = links.drop(after.squares, to).backward(order, kind);
            found.add(simd, pair.block_start(others) + usize::from(drop.order), links.pull(simd, drop, states));
            for from in self.origins[kind.index()][to.index()] & !others {
                let before = others.with(from);
                let step = links.step(before, from, to).backward(order, kind);
                self.unplay_arrival(simd, before, step.order, to, links.pull(simd, step, states), taken, found);
            }
        }
    }

    /// Adds `states`, from which a step goes onto the empty `to`, and those where it captures one of `taken`.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "a struct would keep the vector out of its register")]
    fn unplay_arrival<S: Simd>(
        &self,
        simd: S,
        squares: Bitboard,
        order: u8,
        to: Square,
        states: Vector<S>,
        taken: Kinds,
        found: &mut Predecessors,
    ) {
        found.add(simd, self.pair.block_start(squares) + usize::from(order), states);
        let fuller = squares.with(to);
        for kind in taken {
            let take = self.links.take(fuller, to).backward(order, kind);
            found.add(
                simd,
                self.pair.block_start(fuller) + usize::from(take.order),
                self.links.pull(simd, take, states),
            );
        }
    }

    /// Strikes from `candidates` the states with a move into the not-won.
    #[inline(always)]
    fn keep_losses<S: Simd>(&self, simd: S, candidates: &mut [(Placement, StateSet)], pending: &mut Vec<Pending<'a>>) {
        pending.reserve(BATCH * MoveList::CAPACITY);
        for (candidate, (placement, states)) in candidates.iter().enumerate() {
            self.list_successors(simd, *placement, load(simd, states), |successor, first, last| {
                prefetch(successor);
                pending.push(Pending { candidate, successor, first, last });
            });
        }
        for Pending { candidate, successor, first, last } in pending.drain(..) {
            let escapes = self.links.pull(simd, first, self.links.pull(simd, last, load(simd, successor)));
            let states = &mut candidates[candidate].1;
            *states = unload(load(simd, states) & !escapes);
        }
    }

    #[inline(always)]
    fn list_successors<S: Simd>(
        &self,
        simd: S,
        placement: Placement,
        states: Vector<S>,
        mut visit: impl FnMut(&'a StateSet, Link, Link),
    ) {
        let Self { links, pair, after_man_move, .. } = *self;
        let (squares, order) = (placement.squares, placement.order.number());
        let stay = Link::stay(order);
        // What empties each square before a step onto it.
        let mut clearing = [stay; Square::COUNT];
        for (square, victim) in placement.men() {
            clearing[square.index()] = links.take(squares, square).forward(order, victim.kind());
        }

        for &(to, reached, after) in &self.after_lion_step {
            let clear = clearing[to.index()];
            visit(&after[reached.block_start(squares.without(to)) + usize::from(clear.order)], clear, stay);
        }
        for (from, kind) in self.movable(simd, placement, states) {
            for to in self.targets[kind.index()][from.index()] {
                let clear = clearing[to.index()];
                let step = links.step(squares.without(to), from, to).forward(clear.order, kind);
                let start = pair.block_start(squares.without(from).with(to));
                visit(&after_man_move[start + usize::from(step.order)], clear, step);
            }
        }
        for kind in self.in_hand(simd, placement, states) {
            for to in pair.free() & !squares {
                let drop = links.drop(squares.with(to), to).forward(order, kind);
                visit(&after_man_move[pair.block_start(squares.with(to)) + usize::from(drop.order)], stay, drop);
            }
        }
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Default)]
struct Kinds(u8);

impl Kinds {
    #[inline(always)]
    fn add_if(&mut self, condition: bool, kind: HandPiece) {
        self.0 |= u8::from(condition) << kind.index();
    }
}

impl Iterator for Kinds {
    type Item = HandPiece;

    #[inline(always)]
    fn next(&mut self) -> Option<HandPiece> {
        let kind = *HandPiece::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(kind)
    }
}
