//! Bulk data that is written once, in the section between `{-#` and `#-}` at the end of a file.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use crate::context::{AttrDef, Attribute, Children, Context, Name, Type, Validate, impl_children};
use crate::types::{builtin_def, require, try_intern};

/// Bytes, and the alignment that they ask for.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Blob {
    /// A power of two.
    pub alignment: u32,
    /// The bytes.
    pub data: Vec<u8>,
}

impl Blob {
    /// `data`, to be aligned to this many bytes.
    pub fn new(alignment: u32, data: impl Into<Vec<u8>>) -> Self {
        Blob { alignment, data: data.into() }
    }
}

/// A named blob of the builtin dialect. Its data can be given after it has been used.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Resource(Attribute);

/// State that is interned under `key` alone, so that it can change afterwards.
#[derive(Debug)]
struct Keyed<K, V> {
    key: K,
    state: Arc<V>,
}

impl<K: Copy, V> Clone for Keyed<K, V> {
    fn clone(&self) -> Self {
        Self { key: self.key, state: Arc::clone(&self.state) }
    }
}

impl<K: PartialEq, V> PartialEq for Keyed<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl<K: Eq, V> Eq for Keyed<K, V> {}

impl<K: Hash, V> Hash for Keyed<K, V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<K, V> Children for Keyed<K, V> {}

#[derive(Debug, Default)]
struct ResourceState {
    /// How many times the name has been asked for.
    claims: AtomicU64,
    blob: OnceLock<Blob>,
}

type ResourceData = Keyed<Name, ResourceState>;
builtin_def!(AttrDef for ResourceData, "resource", "A named blob.");

impl Resource {
    /// Makes a resource without data. If the context already has one called `name`, the new
    /// one gets a suffix: `name_1`.
    pub fn declare(cx: &Context, name: impl AsRef<[u8]>) -> Resource {
        let mut key = name.as_ref().to_vec();
        loop {
            let resource =
                Self(ResourceData { key: cx.name(&key), state: Arc::default() }.intern(cx));
            match resource.data(cx).state.claims.fetch_add(1, Ordering::Relaxed) {
                0 => return resource,
                earlier => key.extend(format!("_{earlier}").bytes()),
            }
        }
    }

    fn data(self, cx: &Context) -> &ResourceData {
        self.0.get(cx).expect("misused API: a resource of another context")
    }

    /// The name, which is unique in the context.
    pub fn name(self, cx: &Context) -> Name {
        self.data(cx).key
    }

    /// The data, if it has been given.
    pub fn blob(self, cx: &Context) -> Option<&Blob> {
        self.data(cx).state.blob.get()
    }

    /// Gives the resource its data, or hands that back if it has some already.
    pub fn set_blob(self, cx: &Context, blob: Blob) -> Result<(), Blob> {
        self.data(cx).state.blob.set(blob)
    }
}

/// A constant whose elements are in a resource: `dense_resource<weights> : tensor<64xf32>`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct DenseResourceAttr {
    /// The shaped type.
    pub ty: Type,
    /// Holds the elements.
    pub resource: Resource,
}
impl_children!(for DenseResourceAttr { ty });
builtin_def!(AttrDef for DenseResourceAttr, "dense_resource", "A constant kept in a resource.");

/// Checks that the type is shaped.
impl Validate for DenseResourceAttr {
    fn validate(&self, cx: &Context) -> Result<(), String> {
        require(self.ty.is_shaped(cx), "the type of a resource must be a vector, tensor or memref")
    }
}
try_intern!(DenseResourceAttr => Attribute);

/// The value of an [`ExternalResource`].
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ResourceValue {
    /// `true` or `false`.
    Bool(bool),
    /// A string.
    String(Name),
    /// A hexadecimal string.
    Blob(Blob),
}

/// An entry under `external_resources`, which some other tool keeps in the file.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct ExternalResource {
    /// The name of the tool's group of entries.
    pub group: Name,
    /// The name of the entry.
    pub key: Name,
    /// The value.
    pub value: ResourceValue,
}

impl ExternalResource {
    /// The entry `key` of `group`.
    pub fn new(group: Name, key: Name, value: ResourceValue) -> Self {
        ExternalResource { group, key, value }
    }
}

type Group = (Name, Vec<(Name, ResourceValue)>);

/// The groups in the order of their first entries.
pub(crate) fn in_groups(resources: Vec<ExternalResource>) -> Vec<Group> {
    let (mut groups, mut indices) = (Vec::<Group>::new(), hashbrown::HashMap::new());
    for ExternalResource { group, key, value } in resources {
        let index = *indices.entry(group).or_insert_with(|| {
            groups.push((group, Vec::new()));
            groups.len() - 1
        });
        groups[index].1.push((key, value));
    }
    groups
}

type ExternalResources = Keyed<(), Mutex<Vec<ExternalResource>>>;
builtin_def!(AttrDef for ExternalResources, "external_resources", "What other tools keep.");

impl Context {
    /// Keeps an entry, so that it is printed at the end of each whole file.
    pub fn add_external_resource(&self, resource: ExternalResource) {
        self.lock_external_resources().push(resource);
    }

    /// The entries kept so far, in order.
    pub fn external_resources(&self) -> Vec<ExternalResource> {
        self.lock_external_resources().clone()
    }

    /// Removes the entries of `group`, and returns them in order.
    pub fn take_external_resources(&self, group: Name) -> Vec<ExternalResource> {
        self.lock_external_resources().extract_if(.., |entry| entry.group == group).collect()
    }

    fn lock_external_resources(&self) -> MutexGuard<'_, Vec<ExternalResource>> {
        let list = ExternalResources { key: (), state: Arc::default() }.intern(self);
        let list = list.get::<ExternalResources>(self).expect("xrcf bug: it was just interned");
        list.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
