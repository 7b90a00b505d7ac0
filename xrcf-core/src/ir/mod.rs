//! Operations, blocks, regions and values. Knows no dialect and does no I/O.
//!
//! - An [`Ir`] owns everything; [`Op`], [`Block`], [`Region`] and [`Value`] are `Copy` handles into
//!   it. Using the handle of something erased always panics; it never names something else.
//! - Each region that is isolated from above has an arena of its own, so it can be moved in
//!   constant time and lent to another thread ([`Ir::for_each_isolated`]).
//! - An operand is on the use list of its value, unless the two are in different arenas. Such a use
//!   is invalid: the verifier reports it and [`Value::replace_all_uses`] finds it, but
//!   [`Value::uses`] does not.
//! - Nothing here recurses over the nesting of the IR, and nothing depends on hash order.

mod attributes;
mod block;
mod capacity;
mod contents;
mod edit;
mod handle;
mod layout;
mod list;
mod map;
mod op;
mod owner;
pub mod parallel;
mod region;
mod revision;
mod segments;
mod storage;
mod symbol;
mod value;
mod view;
mod walk;

pub(crate) use capacity::REGION_IS_FULL;
pub use edit::{AsBuilder, Builder, Mapping, OpState, Values};
pub use handle::{Block, Handle, Op, Region, Value};
pub use layout::{BlockPoint, InsertPoint};
pub use list::List;
pub(crate) use map::info::InfoMap;
pub use map::{
    BlockMap, BlockSet, HandleMap, HandleSet, OpMap, OpSet, RegionMap, ValueMap, ValueSet,
};
pub(crate) use owner::Change;
pub use owner::Ir;
pub(crate) use segments::Segments;
pub(crate) use storage::buffers::Buffers;
pub(crate) use storage::{MOST_VALUES, TOO_MANY_VALUES};
pub(crate) use symbol::SymbolRefFinder;
pub use symbol::{SymbolTable, SymbolTables, SymbolUse, Visibility};
pub use value::{BlockUse, Definition, Use};
pub(crate) use view::OpView;
pub use walk::{Visit, Walk};

pub use crate::analysis::{Dominance, DominatorTree};
