//! Regions, blocks and successors.

use super::label::{Label, Nearby};
use super::values::Argument;
use super::{Located, OpParser};
use crate::context::{Location, TokenKind};
use crate::diagnostic::Result;
use crate::ir::{
    Block, BlockPoint, InsertPoint, MOST_VALUES, REGION_IS_FULL, Region, TOO_MANY_VALUES,
};
use crate::parse::attrs::locations::Trailing;
use crate::parse::editor::Entity;
use crate::parse::lexer::Span;
use crate::parse::scopes::Scopes;

/// A name is bound where it first stands, which for most blocks is a branch to them.
pub(in crate::parse) type Blocks<'a> = Scopes<Label<'a>, NamedBlock, (), Nearby>;

#[derive(Clone, Copy)]
pub(in crate::parse) struct NamedBlock {
    block: Block,
    /// Its definition or, until there is one, its first use.
    name: Span,
    is_defined: bool,
}

impl OpParser<'_> {
    /// A region without blocks for the op being read.
    pub fn empty_region(&mut self) -> Region {
        Region::new(&mut self.ir, self.info, InsertPoint::End(self.block))
    }

    /// Fails at `span` unless the present region can take `count` more ops, values or blocks.
    #[inline]
    pub(super) fn check_room(&mut self, span: Span, count: usize) -> Result {
        if self.ir.has_room(self.region, count) { Ok(()) } else { self.region_is_full(span) }
    }

    #[cold]
    fn region_is_full(&mut self, span: Span) -> Result {
        // Recovery would only run into the limit again.
        self.options.recover = false;
        Err(self.error(span, REGION_IS_FULL))
    }

    /// Reads `{ ... }`. If there are `arguments`, they become those of the entry block, which then
    /// has no label. Without any, `{}` is a region without blocks.
    ///
    /// # Panics
    /// If an argument has no type.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        let start = self.span();
        if self.peek() != TokenKind::LBrace {
            return Err(self.expected("`{` to begin a region"));
        }
        self.check_room(start, 1)?;
        if let Err(error) = self.descend() {
            // Recovery would only run into the limit again.
            self.options.recover = false;
            return Err(error);
        }
        self.bump();
        let (region, around) = (self.empty_region(), (self.region, self.block));
        self.region = region;
        if self.info.flags().is_isolated_from_above() {
            self.buffers.lend(&mut self.ir, region);
        }
        let mark = self.enter_value_scope();
        self.blocks.enter_isolated();
        if !arguments.is_empty() || self.peek() != TokenKind::RBrace {
            self.entry_block(arguments)?;
            self.block_contents(start)?;
        }
        self.end_region(mark, start)?;
        (self.region, self.block) = around;
        Ok(region)
    }

    fn entry_block(&mut self, arguments: &[Argument]) -> Result {
        let has_label = self.peek() == TokenKind::Block;
        if has_label && arguments.is_empty() {
            return self.block_header();
        }
        if has_label {
            let message = "the entry block takes no label, since the op names its arguments";
            self.report(self.error(self.span(), message))?;
        }
        self.block = self.region.append_block(&mut self.ir);
        for argument in arguments {
            self.check_unused(argument.name)?;
            self.add_argument(argument)?;
        }
        Ok(())
    }

    fn block_contents(&mut self, start: Span) -> Result {
        let holds_functions = self.depth == 1 && self.info.flags().is_symbol_table();
        loop {
            match self.peek() {
                TokenKind::RBrace => return Ok(()),
                TokenKind::Block => self.block_header()?,
                TokenKind::Eof => return self.unclosed_region(start),
                _ if holds_functions && self.may_split => self.statement_or_split()?,
                _ => self.statement()?,
            }
        }
    }

    #[cold]
    fn unclosed_region(&mut self, start: Span) -> Result {
        self.report(self.note(self.expected("an op or `}`"), start, "the region begins here"))
    }

    #[inline(never)]
    fn end_region(&mut self, mark: usize, start: Span) -> Result {
        self.report_undefined_blocks()?;
        // MLIR waits for the end of the file, and may take a definition in the next function.
        if self.options.recover && self.info.flags().is_isolated_from_above() {
            self.report_undefined_values(start.start())?;
        }
        if self.info.flags().is_isolated_from_above() {
            self.buffers.take_back(&mut self.ir, self.region);
        }
        self.last_region_end = self.span().end();
        self.eat(TokenKind::RBrace);
        self.leave_value_scope(mark, start);
        self.values.shrink();
        self.depth -= 1;
        Ok(())
    }

    pub(in crate::parse) fn report_undefined_blocks(&mut self) -> Result {
        let first_uses: Vec<Span> = self.undefined_blocks().collect();
        self.blocks.leave();
        if first_uses.is_empty() {
            return Ok(());
        }
        let missing = first_uses.iter().map(|&name| self.text(name)).collect();
        let report = |name| self.report(self.undefined(name, "block", &missing));
        first_uses.into_iter().rev().try_for_each(report)
    }

    /// The first use of each block of the present region that is not defined yet, the latest first.
    pub(super) fn undefined_blocks(&self) -> impl Iterator<Item = Span> {
        self.blocks.visible().filter(|(_, it)| !it.is_defined).map(|(_, it)| it.name)
    }

    /// Reads `^name(arguments):` and makes that the block to which ops go.
    #[inline(never)]
    fn block_header(&mut self) -> Result {
        let (start, name, label) = (self.checkpoint(), self.span(), self.label(self.span()));
        self.check_room(name, 1)?;
        let (ir, region) = (&mut self.ir, self.region);
        let new = || NamedBlock { block: Block::new(ir, region), name, is_defined: false };
        let known = self.blocks.get_or_define(label, new);
        let earlier = known.is_defined.then_some(known.name);
        let block = if earlier.is_some() { Block::new(ir, region) } else { known.block };
        *known = NamedBlock { name: earlier.unwrap_or(name), is_defined: true, ..*known };
        block.move_to(ir, BlockPoint::End(region));
        self.block = block;
        self.record(|recorder| recorder.define(name, Entity::Block(block)));
        if let Some(earlier) = earlier {
            let error = self.error(name, format_args!("`{}` is already defined", self.shown(name)));
            self.report(self.note(error, earlier, "the first definition is here"))?;
        }
        self.bump();
        if let Err(error) = self.block_arguments() {
            self.report(error)?;
            self.skip_block_header(start);
        }
        Ok(())
    }

    fn block_arguments(&mut self) -> Result {
        if self.peek() == TokenKind::LParen {
            self.list(TokenKind::LParen, TokenKind::RParen, |parser| {
                let argument = parser.argument(false)?;
                parser.add_argument(&argument)
            })?;
        }
        self.expect(TokenKind::Colon)
    }

    fn add_argument(&mut self, argument: &Argument) -> Result {
        let ty = argument.ty.expect("misused API: the argument of a region needs a type");
        if self.block.arguments(&self.ir).len() == MOST_VALUES {
            return Err(self.error(argument.name, TOO_MANY_VALUES));
        }
        self.check_room(argument.name, 1)?;
        let known = match argument.location {
            Trailing::Known(location) => Some(location),
            Trailing::Deferred(_) => None,
        };
        let value = self.block.add_argument(&mut self.ir, ty, known.unwrap_or(Location::UNKNOWN));
        if known.is_none() {
            self.locate(Located::Argument(value), argument.location);
        }
        self.define_values(argument.name, value, 1, Entity::Argument(value))
    }

    /// Reads `^name`, which may be defined further down in the region.
    pub fn successor(&mut self) -> Result<Block> {
        let name = self.span();
        self.expect(TokenKind::Block)?;
        self.record(|recorder| recorder.use_of(name));
        self.check_room(name, 1)?;
        let (label, ir, region) = (self.label(name), &mut self.ir, self.region);
        let new = || NamedBlock { block: Block::new(ir, region), name, is_defined: false };
        Ok(self.blocks.get_or_define(label, new).block)
    }
}
