//! The header, the sections, and the tables of strings, dialects and kinds of op.

use super::cursor::Cursor;
use crate::attrs::{ExternalResource, Resource};
use crate::bytecode::dialect::{Hooks, hooks_of};
use crate::bytecode::format::{MAGIC, PRODUCER, section, version};
use crate::bytecode::properties::{Encoding, layout};
use crate::context::{Attribute, Context, DialectInfo, OpInfo};
use crate::diagnostic::Result;
use crate::parse::{Identities, Options, abridged};

pub(super) struct Dialect<'a> {
    cx: &'a Context,
    pub name: &'a [u8],
    pub info: Option<&'static DialectInfo>,
    pub version: Vec<u64>,
}

impl Dialect<'_> {
    pub fn hooks(&self) -> Hooks {
        hooks_of(self.cx, self.info)
    }
}

pub(super) struct OpKind {
    pub info: &'static OpInfo,
    /// The name of an op that is not registered.
    pub name: Option<Attribute>,
    pub dialect: usize,
    /// Whether the writer knew the op, and so encoded its properties by its definition.
    pub was_registered: bool,
    pub layout: Vec<(usize, Encoding)>,
}

/// All of a file but its attributes, types and ops.
pub(super) struct File<'a> {
    pub cx: &'a Context,
    pub options: Options,
    pub version: u64,
    pub is_ours: bool,
    /// How many parts and bytes the attributes and types may add up to.
    pub expansion_limit: u64,
    pub strings: Vec<&'a [u8]>,
    pub dialects: Vec<Dialect<'a>>,
    pub kinds: Vec<OpKind>,
    pub properties: Vec<Cursor<'a>>,
    pub resources: Vec<Resource>,
    pub external: Vec<ExternalResource>,
    /// The resources by their names in this file, and its `distinct` attributes by their indices.
    pub identities: Identities,
    sections: [Option<Cursor<'a>>; section::NAMES.len()],
    end: Cursor<'a>,
}

impl<'a> File<'a> {
    pub fn read(cx: &'a Context, mut cursor: Cursor<'a>, options: Options) -> Result<Self> {
        let length = cursor.left();
        if length >= u32::MAX as usize {
            return Err(cursor.error("the input is larger than the limit of 4 GiB"));
        }
        cursor.take(MAGIC.len() as u64)?;
        let (at_version, version) = (cursor, cursor.number()?);
        if version > version::NEWEST {
            let newest = version::NEWEST;
            let message = format!("it has version {version}, but the newest known is {newest}");
            return Err(at_version.error(message));
        }
        let is_ours = cursor.terminated()?.starts_with(PRODUCER.as_bytes());
        let mut sections = [None; section::NAMES.len()];
        while cursor.left() > 0 {
            let (id, data) = cursor.any_section()?;
            if sections[usize::from(id)].replace(data).is_some() {
                let name = section::NAMES[usize::from(id)];
                return Err(data.error(format_args!("this is a second section of {name}")));
            }
        }
        let mut file = File {
            cx,
            options,
            version,
            is_ours,
            expansion_limit: options.limits.expansion_for(length),
            strings: Vec::new(),
            dialects: Vec::new(),
            kinds: Vec::new(),
            properties: Vec::new(),
            resources: Vec::new(),
            external: Vec::new(),
            identities: Identities::default(),
            sections,
            end: cursor,
        };
        file.read_strings()?;
        file.read_dialects()?;
        file.read_properties()?;
        if file.sections[usize::from(section::RESOURCE_SIZES)].is_some() {
            file.read_resources()?;
        }
        Ok(file)
    }

    pub fn section(&self, id: u8) -> Result<Cursor<'a>> {
        self.sections[usize::from(id)].ok_or_else(|| {
            let name = section::NAMES[usize::from(id)];
            self.end.error(format_args!("it is cut short or damaged; it has no section of {name}"))
        })
    }

    fn read_strings(&mut self) -> Result {
        let mut cursor = self.section(section::STRINGS)?;
        let lengths: Result<Vec<u64>> = (0..cursor.count()?).map(|_| cursor.number()).collect();
        for length in lengths?.into_iter().rev() {
            let Some((_, string)) = cursor.take(length)?.rest().split_last() else {
                return Err(cursor.error("a string lacks its closing zero"));
            };
            self.strings.push(string);
        }
        cursor.finish("the strings")
    }

    /// A string's index, with a flag beside it from version `since` on.
    fn flagged_string(&self, cursor: &mut Cursor<'_>, since: u64) -> Result<(&'a [u8], bool)> {
        let (index, flag) =
            if self.version < since { (cursor.number()?, false) } else { cursor.flagged()? };
        Ok((cursor.item_at(&self.strings, index, "string")?, flag))
    }

    fn read_dialects(&mut self) -> Result {
        let mut cursor = self.section(section::DIALECTS)?;
        for _ in 0..cursor.count()? {
            let (name, has_version) =
                self.flagged_string(&mut cursor, version::DIALECT_VERSIONS)?;
            let info = self.cx.registry().dialect(name);
            if info.is_some() && self.dialects.iter().any(|other| other.info == info) {
                return Err(cursor.error("a dialect is listed twice"));
            }
            let mut dialect = Dialect { cx: self.cx, name, info, version: Vec::new() };
            if has_version {
                dialect.read_version(cursor.section(section::DIALECT_VERSION)?)?;
            }
            self.dialects.push(dialect);
        }
        if self.version >= version::OPTIONAL_ARGUMENT_LOCATIONS {
            // The number of kinds of op, which is only a hint.
            cursor.number()?;
        }
        let mut spelt = 0;
        while cursor.left() > 0 {
            let dialect = cursor.number()?;
            let prefix = cursor.item_at(&self.dialects, dialect, "dialect")?.name;
            for _ in 0..cursor.count()? {
                let (rest, was_registered) =
                    self.flagged_string(&mut cursor, version::PROPERTIES)?;
                let dot: &[u8] = if rest.is_empty() { b"" } else { b"." };
                let name = [prefix, dot, rest].concat();
                spelt += name.len() as u64;
                self.check_expansion(&cursor, spelt)?;
                let info = self.op_named(&cursor, &name)?;
                self.kinds.push(OpKind {
                    info,
                    name: (!info.is_registered()).then(|| Attribute::string(self.cx, &name)),
                    dialect: dialect as usize,
                    was_registered,
                    layout: match info.is_registered() {
                        true => layout(self.cx, info, self.version),
                        false => Vec::new(),
                    },
                });
            }
        }
        Ok(())
    }

    fn op_named(&self, cursor: &Cursor<'_>, name: &[u8]) -> Result<&'static OpInfo> {
        let registry = self.cx.registry();
        if let Some(info) = registry.op(name) {
            return Ok(info);
        }
        let prefix = name.split(|&byte| byte == b'.').next().unwrap_or(name);
        let problem = match registry.dialect(prefix) {
            _ if name.is_empty() || name.contains(&0) => "an op's name is damaged".to_owned(),
            Some(dialect) if !dialect.allows_unknown_ops(self.cx) => {
                format!("there is no op called `{}`", abridged(name))
            }
            None if !self.options.allow_unregistered => format!(
                "the dialect `{}` is not registered; `--allow-unregistered-dialect` lets it pass \
                 through",
                abridged(prefix)
            ),
            _ => return Ok(OpInfo::unregistered()),
        };
        Err(cursor.error(problem))
    }

    fn read_properties(&mut self) -> Result {
        if self.version < version::PROPERTIES {
            return Ok(());
        }
        let mut cursor = self.section(section::PROPERTIES)?;
        let count = if cursor.left() == 0 { 0 } else { cursor.count()? };
        for _ in 0..count {
            let length = cursor.number()?;
            self.properties.push(cursor.take(length)?);
        }
        cursor.finish("the properties")
    }

    pub fn check_expansion(&self, cursor: &Cursor<'_>, size: u64) -> Result {
        if size <= self.expansion_limit {
            return Ok(());
        }
        let limit = self.expansion_limit;
        Err(cursor.error(format_args!("it expands beyond the limit of {limit} parts and bytes")))
    }

    pub fn check_depth(&self, cursor: &Cursor<'_>, depth: usize) -> Result {
        match self.options.limits.nesting {
            limit if depth <= limit => Ok(()),
            limit => {
                Err(cursor
                    .error(format_args!("it is nested deeper than the limit of {limit} levels")))
            }
        }
    }
}

impl Dialect<'_> {
    fn read_version(&mut self, mut cursor: Cursor<'_>) -> Result {
        // What an unknown dialect's version looks like is its own affair.
        let Some(info) = self.info else { return Ok(()) };
        while cursor.left() > 0 {
            self.version.push(cursor.number()?);
        }
        let known = self.hooks().map_or(&[][..], |hooks| hooks.version());
        if *self.version <= *known {
            return Ok(());
        }
        let dotted = |version: &[u64]| {
            version.iter().take(8).map(u64::to_string).collect::<Vec<_>>().join(".")
        };
        let ours = match known {
            [] => "this tool knows no versions of it".to_owned(),
            _ => format!("the newest known is {}", dotted(known)),
        };
        let (name, theirs) = (info.name(), dotted(&self.version));
        Err(cursor
            .error(format_args!("it has version {theirs} of the dialect `{name}`, but {ours}")))
    }
}
