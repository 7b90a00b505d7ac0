//! Arrays, dictionaries and symbol references.

use smallvec::SmallVec;

use crate::context::{AttrDef, Attribute, Child, Children, Context, Name, impl_children};
use crate::sort::sort_by_key;
use crate::types::builtin_def;

/// A list of attributes: `[1, "two"]`.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct ArrayAttr {
    /// The attributes.
    pub elements: Vec<Attribute>,
}
impl_children!(for ArrayAttr { elements });
builtin_def!(AttrDef for ArrayAttr, "array", "A list of attributes.");

/// Attributes by name: `{a = 1, b}`. The names are unique, and sorted by their bytes.
#[derive(Clone, PartialEq, Eq, Hash, Debug, Default)]
pub struct DictionaryAttr {
    /// Two fit in the space that a `Vec` would take.
    entries: SmallVec<[(Name, Attribute); 2]>,
}
builtin_def!(AttrDef for DictionaryAttr, "dictionary", "Attributes by name.");

impl Children for DictionaryAttr {
    fn visit_children(&self, visit: &mut dyn FnMut(Child)) {
        self.entries.iter().for_each(|entry| entry.visit_children(visit));
    }

    fn map_children(&mut self, map: &mut dyn FnMut(Child) -> Child) {
        self.entries.iter_mut().for_each(|entry| entry.map_children(map));
    }

    fn bulk_size(&self) -> u64 {
        self.entries.len() as u64
    }
}

impl DictionaryAttr {
    /// Sorts `entries`. Of several with one name, the last is kept.
    pub fn new(cx: &Context, entries: impl IntoIterator<Item = (Name, Attribute)>) -> Self {
        let mut entries: SmallVec<[_; 2]> = entries.into_iter().collect();
        if entries.len() < 2 {
            return Self { entries };
        }
        sort_by_key(&mut entries, |(name, _)| name.as_bytes(cx));
        entries.dedup_by(|later, kept| {
            let repeats = later.0 == kept.0;
            if repeats {
                kept.1 = later.1;
            }
            repeats
        });
        entries.shrink_to_fit();
        Self { entries }
    }

    /// The names and their attributes, in order.
    #[inline]
    pub fn entries(&self) -> &[(Name, Attribute)] {
        &self.entries
    }

    /// Whether there is no entry.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The attribute of this name.
    pub fn get(&self, cx: &Context, name: impl AsRef<[u8]>) -> Option<Attribute> {
        self.search(cx, name.as_ref()).ok().map(|index| self.entries[index].1)
    }

    /// Sets the attribute of this name, and returns the one that it had.
    pub fn insert(&mut self, cx: &Context, name: Name, attr: Attribute) -> Option<Attribute> {
        match self.search(cx, name.as_bytes(cx)) {
            Ok(index) => Some(std::mem::replace(&mut self.entries[index].1, attr)),
            Err(index) => {
                self.entries.insert(index, (name, attr));
                None
            }
        }
    }

    /// Takes out the attribute of this name.
    pub fn remove(&mut self, cx: &Context, name: impl AsRef<[u8]>) -> Option<Attribute> {
        self.search(cx, name.as_ref()).ok().map(|index| self.entries.remove(index).1)
    }

    fn search(&self, cx: &Context, name: &[u8]) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&name, |(name, _)| name.as_bytes(cx))
    }
}

/// A reference to a symbol: `@f`, or through nested symbol tables `@outer::@inner::@f`.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct SymbolRefAttr {
    /// The first name.
    pub root: Name,
    /// The names after it.
    pub nested: Vec<Name>,
}
impl_children!(for SymbolRefAttr { root, nested });
builtin_def!(AttrDef for SymbolRefAttr, "symbol_ref", "A reference to a symbol.");

impl SymbolRefAttr {
    /// A reference of one name.
    pub fn flat(root: Name) -> Self {
        Self { root, nested: Vec::new() }
    }

    /// The last name: that of the symbol itself.
    pub fn leaf(&self) -> Name {
        self.nested.last().copied().unwrap_or(self.root)
    }
}

impl Attribute {
    /// An array of attributes.
    pub fn array(cx: &Context, elements: impl IntoIterator<Item = Attribute>) -> Attribute {
        ArrayAttr { elements: elements.into_iter().collect() }.intern(cx)
    }

    /// A dictionary. Of several entries with one name, the last is kept.
    pub fn dictionary(
        cx: &Context,
        entries: impl IntoIterator<Item = (impl AsRef<[u8]>, Attribute)>,
    ) -> Attribute {
        let entries = entries.into_iter().map(|(name, attr)| (cx.name(name), attr));
        DictionaryAttr::new(cx, entries).intern(cx)
    }

    /// The reference `@name`.
    pub fn symbol(cx: &Context, name: impl AsRef<[u8]>) -> Attribute {
        SymbolRefAttr::flat(cx.name(name)).intern(cx)
    }

    /// The elements of an array.
    #[inline]
    pub fn as_array(self, cx: &Context) -> Option<&[Attribute]> {
        self.get::<ArrayAttr>(cx).map(|array| array.elements.as_slice())
    }

    /// The name in a symbol reference that has only one.
    #[inline]
    pub fn as_symbol(self, cx: &Context) -> Option<Name> {
        let symbol = self.get::<SymbolRefAttr>(cx)?;
        symbol.nested.is_empty().then_some(symbol.root)
    }
}
