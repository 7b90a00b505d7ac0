//! The context, the values that it interns, and the tables that describe dialects.
//!
//! - Names, types, attributes and locations are interned: within one context, equal handles mean
//!   equal contents. A handle means nothing in another context.
//! - Reading an interned value takes no lock.
//! - Handles have no order, because threads intern in no fixed order.

mod attribute;
mod children;
mod def_info;
mod dialect;
pub(crate) mod extension;
mod interner;
mod location;
mod name;
pub(crate) mod op_info;
mod registry;
mod slots;
mod spelling;
mod store;
mod tokens;
mod ty;
mod validate;

use std::any::Any;
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

pub use attribute::{AttrDef, Attribute};
pub(crate) use children::impl_children;
pub use children::{Child, Children};
pub use def_info::DefInfo;
pub use dialect::{Dialect, DialectInfo};
pub(crate) use extension::{Extension, HasExtensions};
pub use location::{FileId, FilePosition, Location};
pub use name::Name;
pub(crate) use op_info::Presence;
pub use op_info::{AttrSlot, OpFlags, OpInfo};
pub use registry::Registry;
pub(crate) use slots::SlotsKey;
pub(crate) use spelling::{Spelling, same_bytes};
pub use tokens::{TokenKind, Tokens, is_type_keyword};
pub(crate) use ty::{FLOAT_INFO, INTEGER_INFO};
pub use ty::{IntegerType, Signedness, Type, TypeDef};
pub use validate::{TryIntern, Validate};

use interner::Interner;
use store::Store;

/// Asking the system reads several files.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

/// Interns names, types, attributes and locations, and knows the registered dialects.
///
/// A context is cheap to make and to clone; clones share their contents, across threads too.
///
/// ```
/// # use xrcf_core::prelude::*;
/// let cx = &Context::new(Registry::new());
/// let signature = Type::function(cx, [Type::I32], [Type::F32]);
/// assert_eq!(signature, Type::function(cx, [Type::I32], [Type::F32]));
/// assert_eq!(signature.display(cx).to_string(), "(i32) -> f32");
/// assert_eq!(signature.get::<FunctionType>(cx).unwrap().inputs, [Type::I32]);
/// ```
#[derive(Clone)]
pub struct Context(Arc<Tables>);

struct Tables {
    registry: Arc<Registry>,
    names: Interner<name::NameData>,
    files: Interner<Name>,
    locations: Interner<location::LocationData>,
    slot_lists: Interner<slots::SlotList>,
    types: Store,
    attributes: Store,
    common_attributes: attribute::CommonAttributes,
    /// 0 stands for one on each core.
    threads: AtomicUsize,
}

impl Context {
    /// Makes an empty context. Pass an `Arc<Registry>` to share one registry among many.
    pub fn new(registry: impl Into<Arc<Registry>>) -> Self {
        Self(Arc::new(Tables {
            registry: registry.into(),
            names: Interner::default(),
            files: Interner::default(),
            locations: Interner::default(),
            slot_lists: Interner::default(),
            types: Store::default(),
            attributes: Store::default(),
            common_attributes: Default::default(),
            threads: AtomicUsize::new(0),
        }))
    }

    /// An empty context with the same registry and limit on threads. Read a file again in one of
    /// these: the context of the first reading has its resources, so new ones would be renamed.
    pub fn sibling(&self) -> Self {
        let sibling = Self::new(Arc::clone(&self.0.registry));
        sibling.set_threads(self.0.threads.load(Ordering::Relaxed));
        sibling
    }

    /// The dialects, attachments and passes that this context knows.
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// The extension of type `T` that `owner` declares or that the registry attaches to it.
    #[inline]
    pub(crate) fn extension<T: Any>(
        &self,
        owner: &'static impl HasExtensions,
    ) -> Option<&'static T> {
        extension::find(owner.declared_extensions())
            .or_else(|| extension::find(self.registry().attached_to::<T>(owner)))
    }

    /// Every extension of type `T` on `owner`: first those that it declares, then the attached ones.
    #[inline]
    pub(crate) fn extensions<T: Any>(
        &self,
        owner: &'static impl HasExtensions,
    ) -> impl Iterator<Item = &'static T> {
        let attached = self.registry().attached_to::<T>(owner);
        owner.declared_extensions().iter().chain(attached).filter_map(Extension::get)
    }

    /// How many threads may work on IR of this context at once. No result depends on it.
    pub fn threads(&self) -> usize {
        match self.0.threads.load(Ordering::Relaxed) {
            _ if !cfg!(feature = "threads") => 1,
            0 => *CORES,
            threads => threads,
        }
    }

    /// Limits the number of [threads](Self::threads). 0, the default, allows one for each core.
    pub fn set_threads(&self, threads: usize) {
        self.0.threads.store(threads, Ordering::Relaxed);
    }

    /// Whether both are clones of one context, so that they can exchange handles.
    pub fn is_same(&self, other: &Context) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context").field("registry", self.registry()).finish_non_exhaustive()
    }
}
