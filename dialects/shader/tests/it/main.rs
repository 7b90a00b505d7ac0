//! The tests of the `shader` dialect.

use xrcf_core::Registry;
use xrcf_shader::Shader;

#[test]
fn examples() {
    xrcf_core::reference::assert_examples::<Shader>(Registry::new().with::<xrcf_func::Func>());
}
