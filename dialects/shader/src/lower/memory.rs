//! Variables, and the other uses of the `llvm` dialect.
//!
//! Memory is made of slots. A slot holds one component for each pixel, as 32-bit words.

use xrcf_arith::{CmpIOp, CmpIPredicate};
use xrcf_core::prelude::*;
use xrcf_llvm::{self as llvm, GepIndex};

use super::emit::{Emitter, PIXELS, lane_type, scalar_type};
use crate::Scalar;
use crate::calc::Lane;
use crate::calc::construct::{clamp_index, select_part};
use crate::ops::Selection;
use crate::types::{Element, Part};

const SLOT_BYTES: usize = PIXELS * size_of::<u32>();

/// What a reference becomes: some slots behind a pointer.
#[derive(Clone, Debug)]
pub struct Place {
    pub base: Value,
    start: usize,
    /// A further number of slots, which differs between pixels.
    varying: Option<Lane>,
    /// The slot of each component after those offsets, unless they are in order.
    order: Option<Vec<usize>>,
}

impl Place {
    /// The slots of `base` from `start` on.
    pub fn new(base: Value, start: usize) -> Self {
        Self { base, start, varying: None, order: None }
    }

    fn relative_slot(&self, component: usize) -> usize {
        self.order.as_ref().map_or(component, |order| order[component])
    }

    /// The first word of a component.
    fn word(&self, component: usize) -> usize {
        (self.start + self.relative_slot(component)) * PIXELS
    }

    pub fn select(&self, selection: Selection) -> Self {
        let components = match selection {
            Selection::Run(run) if self.order.is_none() => {
                return Self { start: self.start + run.start, ..self.clone() };
            }
            Selection::Run(run) => run.collect(),
            Selection::Listed(components) => components,
        };
        let order = components.into_iter().map(|component| self.relative_slot(component)).collect();
        Self { order: Some(order), ..*self }
    }
}

/// What memory holds in place of such a component.
fn stored(element: Element) -> Element {
    if element == Element::Bool { Element::Uint } else { element }
}

/// Where each pixel finds a place.
enum Addresses {
    Shared(Value),
    Separate([Value; PIXELS]),
}

impl Emitter<'_> {
    /// New slots that last as long as the call. They start as zeros, so no load is undefined.
    pub fn allocate(&mut self, slots: usize) -> Place {
        self.slots += slots;
        let (count, bytes) =
            (self.integer(Type::I32, slots), self.integer(Type::I32, slots * SLOT_BYTES));
        let zero = self.integer(Type::I8, 0);
        let builder = &mut self.builder.at(InsertPoint::Before(self.prologue_end));
        let slot = lane_type(builder, Element::Uint);
        let alloca = llvm::AllocaOp::build().array_size(count).elem_type(slot);
        let base = alloca.insert(builder).res(builder);
        llvm::MemsetOp::build().dst(base).val(zero).len(bytes).is_volatile(false).insert(builder);
        Place::new(base, 0)
    }

    /// The part of `whole` that `index` selects.
    pub fn index(&mut self, whole: &Place, part: Part, index: Lane) -> Place {
        let offset = self.calculate(|_, calculator| {
            let index = calculator.num(index);
            let offset = match &whole.order {
                Some(order) => {
                    let slots: Vec<_> =
                        order.iter().map(|&it| index.constant(Scalar::Uint(it as u32))).collect();
                    select_part(&slots, part, index)[0]
                }
                None => clamp_index(index, part.count) * part.stride as i64,
            };
            vec![whole.varying.map_or(offset, |outer| offset + calculator.num(outer))]
        });
        Place { varying: Some(offset[0]), order: None, ..*whole }
    }

    fn address(&mut self, base: Value, words: GepIndex) -> Value {
        llvm::GEPOp::create(&mut self.builder, base, Type::I32, [words]).res(&self.builder)
    }

    fn word_address(&mut self, base: Value, word: usize) -> Value {
        if word == 0 { base } else { self.address(base, GepIndex::Constant(word as i32)) }
    }

    fn addresses(&mut self, place: &Place) -> Addresses {
        let Some(slots) = place.varying else { return Addresses::Shared(place.base) };
        let words = self.apply([slots], |[slots]| slots * PIXELS as i64);
        let words = self.value(words);
        Addresses::Separate(std::array::from_fn(|pixel| {
            let words = self.extract(words, pixel);
            self.address(place.base, GepIndex::Dynamic(words))
        }))
    }

    fn extract(&mut self, vector: Value, pixel: usize) -> Value {
        let position = self.integer(Type::I32, pixel);
        let op = llvm::ExtractElementOp::build().vector(vector).position(position);
        op.insert(&mut self.builder).res(&self.builder)
    }

    fn load_word(&mut self, base: Value, word: usize, ty: Type) -> Value {
        let address = self.word_address(base, word);
        llvm::LoadOp::build().addr(address).res(ty).insert(&mut self.builder).res(&self.builder)
    }

    fn store_word(&mut self, base: Value, word: usize, value: Value) {
        let address = self.word_address(base, word);
        llvm::StoreOp::build().value(value).addr(address).insert(&mut self.builder);
    }

    fn load_slot(&mut self, addresses: &Addresses, word: usize, element: Element) -> Lane {
        let vector = match *addresses {
            Addresses::Shared(base) => {
                self.load_word(base, word, lane_type(&self.builder, element))
            }
            Addresses::Separate(bases) => {
                let zeros = self.value(Lane::Constant(Scalar::from_bits(element, 0)));
                bases.into_iter().enumerate().fold(zeros, |vector, (pixel, base)| {
                    let value = self.load_word(base, word + pixel, scalar_type(element));
                    let position = self.integer(Type::I32, pixel);
                    let op = llvm::InsertElementOp::build()
                        .vector(vector)
                        .value(value)
                        .position(position);
                    op.insert(&mut self.builder).res(&self.builder)
                })
            }
        };
        self.lane(vector, element)
    }

    /// Reads components of these kinds.
    pub fn load(&mut self, place: &Place, elements: &[Element]) -> Vec<Lane> {
        let addresses = self.addresses(place);
        let load = |(component, &element)| {
            let lane = self.load_slot(&addresses, place.word(component), stored(element));
            self.apply([lane], |[num]| num.convert(element))
        };
        elements.iter().enumerate().map(load).collect()
    }

    /// Writes `lanes` for the pixels of `mask`.
    pub fn store(&mut self, place: &Place, lanes: &[Lane], mask: Lane) {
        let addresses = self.addresses(place);
        for (component, &lane) in lanes.iter().enumerate() {
            let (word, element) = (place.word(component), stored(lane.element()));
            let mut new = self.apply([lane], |[num]| num.convert(element));
            if mask.as_constant() != Some(Scalar::Bool(true)) {
                let old = self.load_slot(&addresses, word, element);
                new = self.apply([mask, new, old], |[mask, new, old]| mask.select(new, old));
            }
            let new = self.value(new);
            match addresses {
                Addresses::Shared(base) => self.store_word(base, word, new),
                Addresses::Separate(bases) => {
                    for (pixel, base) in bases.into_iter().enumerate() {
                        let value = self.extract(new, pixel);
                        self.store_word(base, word + pixel, value);
                    }
                }
            }
        }
    }

    /// Gives each pixel what the pixel at its place in `sources` has.
    pub fn shuffle(&mut self, lane: Lane, sources: [i32; PIXELS]) -> Lane {
        let value = self.value(lane);
        let op = llvm::ShuffleVectorOp::build().v1(value).v2(value).mask(sources);
        let shuffled = op.insert(&mut self.builder).res(&self.builder);
        self.lane(shuffled, lane.element())
    }

    /// Whether `mask` has any pixel, as an `i1`.
    pub fn any(&mut self, mask: Lane) -> Value {
        let bits = Type::int(PIXELS as u32);
        let (mask, none, builder) = (self.value(mask), self.integer(bits, 0), &mut self.builder);
        let mask = llvm::BitcastOp::build().arg(mask).res(bits).insert(builder).res(builder);
        CmpIOp::build()
            .predicate(CmpIPredicate::Ne)
            .lhs(mask)
            .rhs(none)
            .insert(builder)
            .result(builder)
    }
}
