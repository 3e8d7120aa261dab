//! The window as a canvas in a page. The other half of this is `web/src/host.js`.

use std::{
    cell::RefCell,
    sync::{Arc, atomic::AtomicBool},
};

use egui::{
    Event, GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, Key, OutputCommand,
    RasterizedGlyph, os::OperatingSystem,
};
use wasm_bindgen::prelude::wasm_bindgen;
use winit::{
    dpi::PhysicalSize,
    event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy, OwnedDisplayHandle},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys, WindowExtWebSys},
    window::Window,
};

use crate::{
    engine::Engine,
    error::{Error, Result},
    gpu::Gpu,
    grid::Soup,
    pattern::format::printable,
    universe::Setup,
    window::{
        app::{Options, Shell},
        editor::{Activity, Command, EditorHandle, Opening, Recover},
        locale::{Language, text},
    },
};

mod js {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(raw_module = "./host.js")]
    extern "C" {
        #[wasm_bindgen(js_name = newCanvas)]
        pub(super) fn new_canvas() -> web_sys::HtmlCanvasElement;
        #[wasm_bindgen(js_name = isContextLost)]
        pub(super) fn is_context_lost() -> bool;
        #[wasm_bindgen(js_name = showFrame)]
        pub(super) fn show_frame(title: &str, description: &str, language: &str);
        #[wasm_bindgen(js_name = setAtRisk)]
        pub(super) fn set_at_risk(is_at_risk: bool);
        #[wasm_bindgen(js_name = showLink)]
        pub(super) fn show_link(link: &str);
        #[wasm_bindgen(js_name = measureGlyph)]
        pub(super) fn measure_glyph(cluster: &str, size: f32) -> Vec<f32>;
        #[wasm_bindgen(js_name = drawGlyph)]
        pub(super) fn draw_glyph(cluster: &str, size: f32) -> Vec<u8>;
        #[wasm_bindgen(js_name = setTyping)]
        pub(super) fn set_typing(is_typing: bool);
        #[wasm_bindgen(js_name = chooseFiles)]
        pub(super) fn choose_files();
        #[wasm_bindgen(js_name = expectCopy)]
        pub(super) fn expect_copy();
        pub(super) fn copy(text: &str);
        #[wasm_bindgen(js_name = askForClipboard)]
        pub(super) fn ask_for_clipboard();
        pub(super) fn publish(link: &str) -> String;
        #[wasm_bindgen(js_name = embedSnippet)]
        pub(super) fn embed_snippet(address: &str) -> String;
        #[wasm_bindgen(js_name = isEmbedded)]
        pub(super) fn is_embedded() -> bool;
        #[wasm_bindgen(js_name = showPlaying)]
        pub(super) fn show_playing(is_playing: bool);
        #[wasm_bindgen(js_name = userAgent)]
        pub(super) fn user_agent() -> String;
        pub(super) fn fail(kind: &str, detail: &str);
    }
}

/// What the page has been told and the window has not yet taken.
#[derive(Default)]
struct Inbox {
    /// Each with its kind. See [`tell`].
    messages: Vec<(String, String)>,
    waker: Option<EventLoopProxy<()>>,
    /// What the window last put after the `#` of the address, unless that has changed since.
    shown_link: Option<Arc<str>>,
}

thread_local! {
    static INBOX: RefCell<Inbox> = RefCell::default();
}

/// Opens the window with a running soup. `language` is the one in the address, if any.
#[wasm_bindgen]
pub fn start(language: Option<String>) {
    std::panic::set_hook(Box::new(|panic| js::fail("crash", &panic.to_string())));
    // This fails only if there is a logger already.
    let _ = console_log::init_with_level(log::Level::Warn);
    if let Err(error) = open(language.as_deref().and_then(Language::named)) {
        give_up(&error);
    }
}

fn open(language: Option<Language>) -> Result<()> {
    /// A page is never asked to stop. It just ends.
    static STOP: AtomicBool = AtomicBool::new(false);
    let soup = Opening::new(&Setup::soup(0.25, Soup::draw_seed()?))?;
    let options = Options {
        opening: Opening { playing: true, ..soup },
        output: None,
        engine: Default::default(),
        language,
    };
    let event_loop = EventLoop::new().map_err(no_window)?;
    INBOX.with_borrow_mut(|inbox| inbox.waker = Some(event_loop.create_proxy()));
    let shell = Shell::new(options, event_loop.create_proxy(), &STOP);
    event_loop.spawn_app(shell);
    Ok(())
}

/// Tells the window of something that only the page's script can know. [`take_messages`] has the kinds.
#[wasm_bindgen]
pub fn tell(kind: String, text: String) {
    INBOX.with_borrow_mut(|inbox| inbox.messages.push((kind, text)));
    look_in();
}

/// Makes the window look at its messages and its device.
#[wasm_bindgen]
pub fn look_in() {
    let waker = INBOX.with_borrow(|inbox| inbox.waker.clone());
    // Once the loop has ended there is nobody to wake.
    let _ = waker.map(|waker| waker.send_event(()));
}

/// `facts` has a file's size, the limit and the file's name, with spaces between.
fn too_large(facts: &str) -> Error {
    let mut facts = facts.splitn(3, ' ');
    let mut mebibytes = || {
        facts
            .next()
            .and_then(|bytes| bytes.parse().ok())
            .map_or(0, |bytes: u64| bytes.div_ceil(1 << 20))
    };
    let (size, limit, file) =
        (mebibytes(), mebibytes(), printable(facts.next().unwrap_or_default()));
    text!("page-file-too-large", file = file, size = size, limit = limit).refusal()
}

/// Returns whether there were any.
pub(in crate::window::app) fn take_messages(
    editor: &mut EditorHandle,
    input: &mut egui::RawInput,
) -> bool {
    let messages = INBOX.with_borrow_mut(|inbox| std::mem::take(&mut inbox.messages));
    let press = |key| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: egui::Modifiers::NONE,
        })
    };
    let has_any = !messages.is_empty();
    for (kind, text) in messages {
        match kind.as_str() {
            "file" => editor.apply(Command::Open(text.into())),
            "link" => {
                INBOX.with_borrow_mut(|inbox| inbox.shown_link = None);
                if !text.is_empty() {
                    editor.apply(Command::OpenLink(text));
                }
            }
            "restore" => editor.apply(Command::Recover(Recover::Restore)),
            "toggle" => editor.apply(Command::TogglePlay),
            "out-of-sight" => editor.apply(Command::Suspend(true)),
            "in-sight" => editor.apply(Command::Suspend(false)),
            "paste" => input.events.push(Event::Paste(text)),
            "text" => input.events.push(Event::Text(text)),
            "key" => input.events.extend(Key::from_name(&text).into_iter().flat_map(press)),
            "no-paste" => editor.report(&text!("page-no-paste").refusal()),
            "no-copy" => editor.report(&text!("page-no-copy").refusal()),
            "too-large" => editor.report(&too_large(&text)),
            "unreadable" => editor.report(&Error::Pattern(printable(&text))),
            _ => log::warn!("the page says {kind:?}, which means nothing"),
        }
    }
    js::set_at_risk(editor.status.is_drawing_at_risk);
    match is_embedded() {
        true => js::show_playing(editor.status.is_playing),
        false => update_address(editor),
    }
    has_any
}

/// The address has a link only while that gives the world on the screen, as a reload opens it.
fn update_address(editor: &EditorHandle) {
    let status = &editor.status;
    let may_be_opening = !editor.is_up_to_date()
        || status.activity == Some(Activity::Opening)
        || status.question.is_some();
    let link = status.link.clone().unwrap_or_default();
    if !may_be_opening && INBOX.with_borrow(|inbox| inbox.shown_link.as_ref() != Some(&link)) {
        js::show_link(&link);
        INBOX.with_borrow_mut(|inbox| inbox.shown_link = Some(link));
    }
}

/// The browser draws the letters that the window's own fonts lack, so no font is downloaded.
pub(in crate::window::app) fn add_system_fonts(context: &egui::Context) {
    context.add_glyph_rasterizer(GlyphRasterizer::new("browser", browser_glyph));
}

fn browser_glyph(request: &GlyphRasterizerRequest<'_>) -> Option<RasterizedGlyph> {
    let (cluster, size) = (request.cluster, request.font_size_px);
    let [left, top, width, height, advance_px] = js::measure_glyph(cluster, size)[..] else {
        return None;
    };
    let (sides, pixels) = ([width as usize, height as usize], js::draw_glyph(cluster, size));
    if pixels.len() != 4 * sides[0] * sides[1] {
        return None;
    }
    // The ink is white, so a glyph with any other colour has its own.
    let is_color = pixels
        .chunks_exact(4)
        .any(|pixel| pixel[3] > 128 && pixel[..3].iter().any(|&part| part < 240));
    let image = egui::ColorImage::from_rgba_unmultiplied(sides, &pixels);
    let bitmap = GlyphBitmap { image, offset_px: egui::vec2(left, top), is_color };
    Some(RasterizedGlyph { bitmap, advance_px })
}

pub(in crate::window::app) fn no_window(why: impl std::fmt::Display) -> Error {
    Error::Gpu(why.to_string())
}

/// The window cannot go on, and the page says why.
pub(in crate::window::app) fn give_up(error: &Error) {
    js::fail(if matches!(error, Error::Gpu(_)) { "graphics" } else { "crash" }, &error.to_string());
}

pub(in crate::window::app) fn create_window(event_loop: &ActiveEventLoop) -> Result<Arc<Window>> {
    let attributes = Window::default_attributes().with_canvas(Some(js::new_canvas()));
    // Taking the focus would scroll the page around an embedded one.
    let attributes = attributes.with_active(!is_embedded());
    event_loop.create_window(attributes).map(Arc::new).map_err(no_window)
}

/// A canvas is tied to its context for good, so a new device needs a new one.
pub(in crate::window::app) fn window_for_new_device(
    event_loop: &ActiveEventLoop,
    _: &Arc<Window>,
) -> Result<Arc<Window>> {
    create_window(event_loop)
}

/// WebGPU if the browser has an adapter for it, and otherwise WebGL2.
pub(in crate::window::app) async fn instance(display: OwnedDisplayHandle) -> wgpu::Instance {
    let descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display));
    wgpu::util::new_instance_with_webgpu_detection(descriptor).await
}

/// wgpu does not notice when WebGL's context is lost.
pub(in crate::window::app) fn has_lost_context(gpu: &Gpu) -> bool {
    gpu.info.backend == wgpu::Backend::Gl && js::is_context_lost()
}

/// Says which of its two ways the page runs in.
pub(in crate::window::app) fn greet(editor: &mut EditorHandle, gpu: &Gpu) {
    if is_embedded() {
        return;
    }
    editor.inform(match gpu.has_compute_shaders() {
        true => text!("page-webgpu"),
        false => text!("page-webgl"),
    });
}

pub(in crate::window::app) fn size_in_pixels(window: &Window) -> PhysicalSize<u32> {
    let (exact, scale) = (window.inner_size(), window.scale_factor());
    let Some(canvas) = window.canvas() else { return exact };
    let [width, height] = [canvas.client_width(), canvas.client_height()]
        .map(|points| (f64::from(points) * scale).round() as u32);
    // A browser that emulates a phone reports the pixels of the real screen.
    let is_exact = exact.width.abs_diff(width).max(exact.height.abs_diff(height)) <= 3;
    if is_exact { exact } else { PhysicalSize::new(width, height) }
}

/// It decides whether shortcuts take Ctrl or Cmd, and how a text field's cursor moves.
pub(in crate::window::app) fn operating_system() -> OperatingSystem {
    OperatingSystem::from_user_agent(&js::user_agent())
}

/// Whether the page is a frame in another, and so shows only the grid.
pub(in crate::window::app) fn is_embedded() -> bool {
    js::is_embedded()
}

/// HTML that shows the world at this address inside another page.
pub(in crate::window::app) fn embed_snippet(address: &str) -> String {
    js::embed_snippet(address)
}

/// Safari lets a copy begin only within a click or a key, which is before its text is ready.
pub(in crate::window::app) fn expect_copy() {
    js::expect_copy();
}

/// Passes on what a frame asks of the page. `describe` gives nothing until the world is in sight.
pub(in crate::window::app) fn take_output(
    context: &egui::Context,
    output: &egui::PlatformOutput,
    title: &str,
    describe: impl FnOnce() -> Option<String>,
) {
    for command in &output.commands {
        if let OutputCommand::CopyText(text) = command {
            js::copy(text);
        }
    }
    js::set_typing(context.text_edit_focused());
    if let Some(description) = describe() {
        js::show_frame(title, &description, Language::current().code());
    }
}

/// The text comes later, as a message.
pub(in crate::window::app) fn clipboard_text(_: &mut egui_winit::State) -> Option<String> {
    js::ask_for_clipboard();
    None
}

/// The chosen files come later, as a message.
pub(in crate::window::app) fn choose_files() {
    js::choose_files();
}

/// Puts a link into the address bar, and returns the whole address.
pub(in crate::window::app) fn publish(link: &str) -> String {
    INBOX.with_borrow_mut(|inbox| inbox.shown_link = None);
    js::publish(link)
}
