//! Makes a shader into a program, and runs that. `host.mlir` describes the files that they share.

use std::fs;

use anyhow::{Context as _, ensure};
use xrcf_core::parse::parse_into_block;
use xrcf_core::prelude::*;
use xrcf_core::{Diagnostics, ParserConfig, Source};
use xrcf_driver::{OptLevel, ScratchDir, Toolchain};
use xrcf_llvm::export::{ExportOptions, export};
use xrcf_shader::types::{ArrayType, Basic};
use xrcf_shader::{LowerShader, Scalar, StateLayout};

use crate::Picture;
use crate::translate::Program;

/// One component, for each pixel of a quad.
type Slot = [u32; 4];

/// The values of the built-in variables; the host fills in `gl_FragCoord.xy`.
const BUILT_IN: [(&str, &[Scalar]); 3] = {
    use Scalar::{Bool, Float};
    [
        ("gl_FragCoord", &[Float(0.0), Float(0.0), Float(0.5), Float(1.0)]),
        ("gl_FrontFacing", &[Bool(true)]),
        ("gl_DepthRange", &[Float(0.0), Float(1.0), Float(1.0)]),
    ]
};

pub fn registry() -> Registry {
    let mut registry = xrcf_to_llvm::registry().with::<xrcf_shader::Shader>();
    xrcf_core::transforms::register(&mut registry);
    registry
}

/// A program that draws one shader, with all uniforms zero.
#[derive(Debug)]
pub struct Renderer {
    llvm_ir: String,
    state: Vec<u32>,
    coordinate_slot: usize,
    color_slot: usize,
    color_type: Option<Basic>,
}

impl Renderer {
    pub(crate) fn new(
        ir: &mut Ir,
        Program { module, color }: Program,
    ) -> Result<Self, Diagnostics> {
        let layout = StateLayout::of(ir, module);
        let mut state = layout.initial_words().to_vec();
        for (name, scalars) in BUILT_IN {
            if let Some(start) = layout.offset_of(ir.name(name)) {
                state[start..].iter_mut().zip(scalars).for_each(|(word, it)| *word = it.to_bits());
            }
        }
        // The host writes a coordinate and reads four components, whatever the shader declares.
        let spare = state.len();
        state.extend([0; 4]);
        let coordinate_slot = layout.offset_of(ir.name("gl_FragCoord")).unwrap_or(spare);
        let color_slot = color.and_then(|it| layout.offset_of(it.sym_name(ir))).unwrap_or(spare);
        let color_type = color.map(|color| color.reference(ir).target).and_then(|ty| {
            Basic::of(ir, ty.get::<ArrayType>(ir).map_or(ty, |array| array.element))
        });

        Pipeline::new().with(LowerShader::default()).run(ir, *module)?;
        let (cx, block) = (ir.cx().clone(), module.body_block(ir));
        let host = Source::new("host.mlir", include_str!("host.mlir"));
        parse_into_block(ir, block, host, ParserConfig::new(&cx).verify(false))?;
        xrcf_to_llvm::pipeline().run(ir, *module)?;
        let llvm_ir = export(ir, *module, &ExportOptions::default())?;
        Ok(Self { llvm_ir, state, coordinate_slot, color_slot, color_type })
    }

    /// The text of the program.
    pub fn llvm_ir(&self) -> &str {
        &self.llvm_ir
    }

    /// Builds the program with the newest `clang` or `lli` on `PATH`, and runs it.
    pub fn draw(&self, width: u32, height: u32) -> anyhow::Result<Picture> {
        let toolchain = Toolchain::find(None)?;
        let directory = ScratchDir::new()?;
        let [program, job, pixels] =
            ["shader.ll", "job", "pixels"].map(|it| directory.path().join(it));
        let slots = [self.state.len(), self.coordinate_slot, self.color_slot].map(|it| it as u32);
        let state = self.state.iter().flat_map(|&word| -> Slot { [word; 4] });
        let words = [width, height].into_iter().chain(slots).chain(state);
        fs::write(&job, words.flat_map(u32::to_ne_bytes).collect::<Vec<_>>())
            .and_then(|()| fs::write(&program, &self.llvm_ir))
            .and_then(|()| fs::write(&pixels, []))
            .context("cannot write a temporary file")?;
        let status = toolchain.run(&program, OptLevel::O1, [&job, &pixels])?;
        ensure!(status == 0, "the program ended with status {status}");

        let bytes = fs::read(pixels).context("cannot read the pixels")?;
        let words: Vec<u32> =
            bytes.as_chunks().0.iter().map(|&it| u32::from_ne_bytes(it)).collect();
        let quads: &[[Slot; 5]] = words.as_chunks().0.as_chunks().0;
        let (width, height) = (width as usize, height as usize);
        let is_whole = quads.len() == width.div_ceil(2) * height.div_ceil(2);
        ensure!(is_whole, "the program could not write all pixels");
        Ok(Picture::from_fn(width, height, |x, y| {
            let quad = &quads[y / 2 * width.div_ceil(2) + x / 2];
            let [discarded, color @ ..] = quad.map(|slot| slot[y % 2 * 2 + x % 2]);
            (discarded == 0).then(|| self.decode(color))
        }))
    }

    /// An output with fewer than four components is filled up from opaque black.
    fn decode(&self, words: [u32; 4]) -> [f32; 4] {
        let mut color = [0.0, 0.0, 0.0, 1.0];
        if let Some(Basic { element, shape, .. }) = self.color_type {
            for (channel, word) in color.iter_mut().zip(words).take(shape.size()) {
                let integer = Scalar::from_bits(element, word).as_integer();
                *channel = integer.map_or(f32::from_bits(word), |integer| integer as f32);
            }
        }
        color
    }
}
