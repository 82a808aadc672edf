//! The surface that JavaScript calls. Offsets become UTF-16 here.
#![cfg(target_family = "wasm")]

mod wire;

use std::borrow::Cow;
use std::io;
use std::rc::Rc;

use corrigo::{Backend, Bundle, Corrector, LanguageBundle};
use js_sys::{Map, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

const BACKEND: Backend = if cfg!(feature = "gpu") { Backend::Gpu } else { Backend::Cpu };

#[wasm_bindgen]
pub struct Engine(Rc<Corrector>);

#[wasm_bindgen]
impl Engine {
    /// Opens a bundle from its files, on WebGPU in the `gpu` build and else on the CPU.
    pub async fn create(
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] files: Map,
    ) -> Result<Engine, JsError> {
        console_error_panic_hook::set_once();
        let bundle = Bundle::read(|name| file(&files, name))?;
        Ok(Self(Rc::new(Corrector::new(&bundle, BACKEND).await?)))
    }

    #[wasm_bindgen(getter, js_name = hasFluent)]
    pub fn has_fluent(&self) -> bool {
        self.0.has_fluent()
    }

    pub fn proofread(&self, text: String, options: JsValue) -> Promise {
        let corrector = self.0.clone();
        future_to_promise(async move {
            let options = wire::options(options, &text)?;
            let corrections = corrector.check(&text, &options).await.map_err(JsError::from)?;
            Ok(wire::corrections(&corrections, &text)?)
        })
    }

    pub fn detect(&self, text: String, options: JsValue) -> Promise {
        let corrector = self.0.clone();
        future_to_promise(async move {
            let options = wire::options(options, &text)?;
            let detections = corrector.detect(&text, &options).await.map_err(JsError::from)?;
            Ok(wire::detections(&detections, &text)?)
        })
    }
}

#[wasm_bindgen]
pub struct Scorer(Rc<corrigo::Scorer>);

#[wasm_bindgen]
impl Scorer {
    /// Opens a language bundle from its files, on the same backend as an `Engine`.
    pub async fn create(
        #[wasm_bindgen(unchecked_param_type = "Map<string, Uint8Array>")] files: Map,
    ) -> Result<Scorer, JsError> {
        console_error_panic_hook::set_once();
        let bundle = LanguageBundle::read(|name| file(&files, name))?;
        Ok(Self(Rc::new(corrigo::Scorer::new(&bundle, BACKEND).await?)))
    }

    pub fn score(&self, text: String, options: JsValue) -> Promise {
        let scorer = self.0.clone();
        future_to_promise(async move {
            let options = wire::options(options, &text)?;
            let scores = scorer.score(&text, &options).await.map_err(JsError::from)?;
            Ok(wire::scores(&scores, &text)?)
        })
    }
}

fn file(files: &Map, name: &str) -> io::Result<Cow<'static, [u8]>> {
    let file = files.get(&name.into()).dyn_into::<Uint8Array>();
    Ok(file.map_err(|_| io::ErrorKind::NotFound)?.to_vec().into())
}
