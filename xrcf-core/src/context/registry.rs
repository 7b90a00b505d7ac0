//! The set of dialects, attachments and passes that a program works with.

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::BuildHasher;

use hashbrown::HashMap;

use super::{DefInfo, Dialect, DialectInfo, Extension, HasExtensions, OpInfo, Spelling};

type Defs = HashMap<&'static [u8], HashMap<&'static [u8], &'static DefInfo>>;

/// The dialects, attachments and passes that a program works with. Built once, then shared.
#[derive(Clone)]
pub struct Registry {
    dialects: Vec<&'static DialectInfo>,
    dialects_by_name: HashMap<Spelling<'static>, &'static DialectInfo>,
    ops: HashMap<&'static [u8], &'static OpInfo>,
    types: Defs,
    attrs: Defs,
    attached: HashMap<usize, Vec<Extension>>,
    /// The [`bit`] of each type that is among those, which spares most searches the table.
    attached_types: u128,
    /// The tables of higher layers, oldest first, and where each is by its name.
    items: Vec<&'static (dyn Any + Sync)>,
    items_by_name: HashMap<&'static str, usize>,
}

fn address(owner: &'static impl HasExtensions) -> usize {
    std::ptr::from_ref(owner).addr()
}

/// One of 128 bits, which is a constant once this is inlined.
#[inline(always)]
fn bit(id: TypeId) -> u128 {
    1 << (foldhash::fast::FixedState::default().hash_one(id) % 128)
}

fn by_mnemonic(
    defs: impl Iterator<Item = &'static DefInfo>,
) -> HashMap<&'static [u8], &'static DefInfo> {
    let mut table = HashMap::new();
    for def in defs {
        let twin = table.insert(def.mnemonic().as_bytes(), def);
        assert!(twin.is_none(), "misused API: `{def:?}` is defined twice");
    }
    table
}

impl Registry {
    /// A registry without even the builtin dialect, which a higher layer defines.
    pub(crate) fn empty() -> Self {
        Self {
            dialects: Vec::new(),
            dialects_by_name: HashMap::new(),
            ops: HashMap::new(),
            types: HashMap::new(),
            attrs: HashMap::new(),
            attached: HashMap::new(),
            attached_types: 0,
            items: Vec::new(),
            items_by_name: HashMap::new(),
        }
    }

    /// Adds a dialect and those that it depends on.
    #[must_use]
    pub fn with<D: Dialect>(mut self) -> Self {
        self.add::<D>();
        self
    }

    /// Adds a dialect and those that it depends on, unless it is there already.
    ///
    /// # Panics
    /// If another dialect has the same name.
    pub fn add<D: Dialect>(&mut self) -> &mut Self {
        self.add_dialect(D::info())
    }

    /// As [`add`](Self::add), for a dialect that is chosen at run time.
    pub fn add_dialect(&mut self, dialect: &'static DialectInfo) -> &mut Self {
        let name = dialect.name();
        if let Some(known) = self.dialect(name) {
            assert!(known == dialect, "misused API: two dialects are named `{name}`");
            return self;
        }
        self.dialects.insert(self.dialects.partition_point(|known| known.name() < name), dialect);
        self.dialects_by_name.insert(Spelling(name.as_bytes()), dialect);
        self.ops.extend(dialect.ops().map(|op| (op.name().as_bytes(), op)));
        self.types.insert(name.as_bytes(), by_mnemonic(dialect.types()));
        self.attrs.insert(name.as_bytes(), by_mnemonic(dialect.attrs()));
        (dialect.on_register)(self);
        self
    }

    /// The dialects, sorted by name.
    pub fn dialects(&self) -> impl Iterator<Item = &'static DialectInfo> {
        self.dialects.iter().copied()
    }

    /// The dialect of this name.
    pub fn dialect(&self, name: impl AsRef<[u8]>) -> Option<&'static DialectInfo> {
        self.dialects_by_name.get(&Spelling(name.as_ref())).copied()
    }

    /// The op with this full name.
    #[inline]
    pub fn op(&self, name: impl AsRef<[u8]>) -> Option<&'static OpInfo> {
        self.ops.get(name.as_ref()).copied()
    }

    /// The kind of type that is written `!dialect.mnemonic`.
    pub fn type_def(
        &self,
        dialect: impl AsRef<[u8]>,
        mnemonic: impl AsRef<[u8]>,
    ) -> Option<&'static DefInfo> {
        self.types.get(dialect.as_ref())?.get(mnemonic.as_ref()).copied()
    }

    /// The kind of attribute that is written `#dialect.mnemonic`.
    pub fn attr_def(
        &self,
        dialect: impl AsRef<[u8]>,
        mnemonic: impl AsRef<[u8]>,
    ) -> Option<&'static DefInfo> {
        self.attrs.get(dialect.as_ref())?.get(mnemonic.as_ref()).copied()
    }

    /// Gives an extension to a table that another crate defines.
    pub(crate) fn attach_extension(
        &mut self,
        owner: &'static impl HasExtensions,
        extension: Extension,
    ) -> &mut Self {
        self.attached_types |= bit(extension.id);
        self.attached.entry(address(owner)).or_default().push(extension);
        self
    }

    /// The extensions attached to `owner`, unless none of them can be a `T`.
    #[inline]
    pub(super) fn attached_to<T: Any>(&self, owner: &'static impl HasExtensions) -> &[Extension] {
        if self.attached_types & bit(TypeId::of::<T>()) == 0 {
            return &[];
        }
        self.attached.get(&address(owner)).map_or(&[], Vec::as_slice)
    }

    /// Keeps a table for a higher layer, such as that of a pass, under a name that is still free.
    pub(crate) fn add_item(&mut self, name: &'static str, item: &'static (impl Any + Sync)) {
        self.items_by_name.insert(name, self.items.len());
        self.items.push(item);
    }

    /// The table that is kept under `name`, if it is a `T`.
    pub(crate) fn item<T: Any>(&self, name: &str) -> Option<&'static T> {
        (self.items[*self.items_by_name.get(name)?] as &dyn Any).downcast_ref()
    }

    /// The tables of type `T` that were kept, oldest first.
    pub(crate) fn items<T: Any>(&self) -> impl Iterator<Item = &'static T> {
        self.items.iter().filter_map(|&item| (item as &dyn Any).downcast_ref())
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.dialects()).finish()
    }
}
