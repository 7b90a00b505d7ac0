//! The attributes of an op: inherent ones in slots, the others in a dictionary.

use super::{Change, Ir, Op};
use crate::attrs::DictionaryAttr;
use crate::context::{AttrDef, Attribute, Name};

impl Op {
    /// Its full name, such as `arith.addi`; also for an op of an unknown dialect.
    #[inline]
    pub fn name(self, ir: &Ir) -> &str {
        let info = self.info(ir);
        if info.is_registered() {
            return info.name();
        }
        self.slot(ir, 0).and_then(|name| name.as_str(ir)).unwrap_or(info.name())
    }

    /// What its slots store, in the order of [`OpInfo::attrs`](crate::context::OpInfo::attrs).
    /// A slot that has its implicit default is empty.
    ///
    /// The index of a slot changes when its op gains an attribute, so get it from
    /// [`OpInfo::attr_slot`](crate::context::OpInfo::attr_slot).
    #[inline]
    pub fn slots(self, ir: &Ir) -> &[Option<Attribute>] {
        if let Some(header) = ir.header_overlay(self) {
            return &header.slots;
        }
        let (arena, data) = ir.op(self);
        arena.slots_of(ir, data)
    }

    /// What the slot at `index` stores.
    #[inline]
    pub fn slot(self, ir: &Ir, index: usize) -> Option<Attribute> {
        self.slots(ir)[index]
    }

    /// Sets or clears the inherent attribute at `index`.
    pub fn set_slot(self, ir: &mut Ir, index: usize, attr: Option<Attribute>) {
        let stored = self.info(ir).attrs()[index].to_stored(ir, attr);
        if let Some(header) = ir.header_overlay_mut(self) {
            header.slots[index] = stored;
            return;
        }
        let (arena, journal, cx) = ir.edit_in_context(self.arena);
        journal.note(Change::Modified(self));
        arena.slots_mut(cx, self.link)[index] = stored;
    }

    /// The dictionary of the attributes that are not inherent, unless there are none.
    #[inline]
    pub fn discardable(self, ir: &Ir) -> Option<Attribute> {
        match ir.header_overlay(self) {
            Some(header) => header.discardable,
            None => ir.op(self).0.discardable_of(self.link),
        }
    }

    /// The names and values of the attributes that are not inherent, sorted by name.
    #[inline]
    pub fn discardable_entries(self, ir: &Ir) -> &[(Name, Attribute)] {
        self.dictionary(ir).map_or(&[], DictionaryAttr::entries)
    }

    #[inline]
    fn dictionary(self, ir: &Ir) -> Option<&DictionaryAttr> {
        self.discardable(ir)?.get(ir)
    }

    /// Replaces all attributes that are not inherent by those of a dictionary.
    #[track_caller]
    pub fn set_discardable(self, ir: &mut Ir, dictionary: Option<Attribute>) {
        let dictionary = dictionary.filter(|attr| {
            !attr
                .get::<DictionaryAttr>(ir)
                .expect("discardable attributes are a dictionary")
                .is_empty()
        });
        if let Some(header) = ir.header_overlay_mut(self) {
            header.discardable = dictionary;
            return;
        }
        let (arena, journal) = ir.edit_op(self);
        journal.note(Change::Modified(self));
        arena.set_discardable(self.link, dictionary);
    }

    /// The attribute of this name, inherent or not.
    #[inline]
    pub fn attr(self, ir: &Ir, name: impl AsRef<[u8]>) -> Option<Attribute> {
        let info = self.info(ir);
        match info.attr_slot(&name) {
            Some(index) => info.attrs()[index].attr_for(ir, self.slot(ir, index)),
            None => (self.dictionary(ir).and_then(|own| own.get(ir, &name)))
                .or_else(|| self.properties(ir)?.get(ir, &name)),
        }
    }

    /// What stands between `<` and `>` in an op of an unknown dialect, if that is a dictionary.
    #[inline]
    fn properties(self, ir: &Ir) -> Option<&DictionaryAttr> {
        if self.info(ir).is_registered() { None } else { self.slot(ir, 1)?.get(ir) }
    }

    /// Sets the attribute of this name: in its slot if it is inherent, else in the dictionary.
    pub fn set_attr(self, ir: &mut Ir, name: impl AsRef<[u8]>, attr: Attribute) {
        self.put_attr(ir, name.as_ref(), Some(attr));
    }

    /// Removes the attribute of this name, and returns it.
    pub fn remove_attr(self, ir: &mut Ir, name: impl AsRef<[u8]>) -> Option<Attribute> {
        let old = self.attr(ir, &name)?;
        self.put_attr(ir, name.as_ref(), None);
        Some(old)
    }

    fn put_attr(self, ir: &mut Ir, name: &[u8], attr: Option<Attribute>) {
        if let Some(index) = self.info(ir).attr_slot(name) {
            return self.set_slot(ir, index, attr);
        }
        let is_discardable = self.dictionary(ir).is_some_and(|own| own.get(ir, name).is_some());
        let properties =
            self.properties(ir).filter(|it| !is_discardable && it.get(ir, name).is_some());
        let is_property = properties.is_some();
        let mut dictionary = properties.or(self.dictionary(ir)).cloned().unwrap_or_default();
        match attr {
            Some(attr) => dictionary.insert(ir, ir.name(name), attr),
            None => dictionary.remove(ir, name),
        };
        let dictionary = (!dictionary.is_empty()).then(|| dictionary.intern(ir));
        match is_property {
            true => self.set_slot(ir, 1, dictionary),
            false => self.set_discardable(ir, dictionary),
        }
    }
}
