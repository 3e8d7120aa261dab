//! All that depends on the graphics device, and so is made anew when that is lost.

use std::{sync::Arc, time::Duration};

use wgpu::CurrentSurfaceTexture;
use winit::{event::WindowEvent, event_loop::OwnedDisplayHandle, window::Window};

use super::{
    backdrop::{Backdrop, Damage},
    host::{self, no_window},
    theme,
    workbench::Workbench,
};
use crate::{
    engine::first_that_works,
    error::{Error, Result},
    export::palette::Palette,
    gpu::{Adapters, Gpu, NO_ADAPTER, render_pass},
    platform::{IS_PAGE, Instant, turns::block_on},
    window::{
        editor::{Command, EditorHandle, View},
        render::{Picture, ReadyMade},
    },
};

/// With the calm option, the time in which a change comes two thirds of the way through.
const CALM_SECONDS: f64 = 0.25;

pub(super) struct Screen {
    pub(super) gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    broken: bool,
    occluded: bool,
    input: egui_winit::State,
    painter: egui_wgpu::Renderer,
    pub(super) workbench: Workbench,
    picture: Picture,
    /// On a software driver, it stands in for `picture` wherever it can.
    ready_made: Option<ReadyMade>,
    /// There is none until the surface has been configured.
    backdrop: Option<Backdrop>,
    /// The view that the backdrop shows, and where.
    shown: Option<(View, Option<egui::Pos2>)>,
    /// Whether the backdrop is newer than the screen.
    is_stale: bool,
    pixels_per_point: f32,
    drawn: Option<Drawn>,
    title: String,
}

/// What the picture was last coloured for.
struct Drawn {
    /// The number of the editor's frame. A blend of several has none.
    frame: Option<u64>,
    palette: Palette,
    is_ready_made: bool,
    at: Instant,
}

impl Screen {
    pub(super) async fn new(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        adapter: Option<String>,
        mut workbench: Workbench,
    ) -> Result<Self> {
        let instance = host::instance(display).await;
        let surface = instance.create_surface(window.clone());
        // With no driver there is no surface either, and the missing driver is the thing to say.
        let surface = surface.map_err(|_| Error::Gpu(NO_ADAPTER.into()))?;
        let adapters = Adapters::find_for(&instance, &surface).await.named(adapter.as_deref())?;
        let gpu = first_that_works(adapters, async |_| Ok(()))
            .await?
            .ok_or_else(|| no_window("no adapter can draw on this display"))?;
        workbench.sidebar.gpu = Some(gpu.clone());
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| no_window("the adapter cannot draw on this display"))?;
        let offered = surface.get_capabilities(&gpu.adapter);
        config.format =
            egui_wgpu::preferred_framebuffer_format(&offered.formats).map_err(no_window)?;
        config.usage |= offered.usages & wgpu::TextureUsages::COPY_DST;
        // A queue that waits for the display would hold up stepping on the GPU.
        config.present_mode = match offered.present_modes.contains(&wgpu::PresentMode::Mailbox) {
            true => wgpu::PresentMode::Mailbox,
            false => wgpu::PresentMode::Fifo,
        };

        let context = egui::Context::default();
        context.set_os(host::operating_system());
        theme::install(&context);
        let input = egui_winit::State::new(
            context,
            egui::ViewportId::ROOT,
            &window,
            Some(window.scale_factor() as f32),
            None,
            Some(gpu.device.limits().max_texture_dimension_2d as usize),
        );
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let (painter, picture) = gpu.catch_panic(|| {
            (
                egui_wgpu::Renderer::new(&gpu.device, config.format, options),
                Picture::new(&gpu, config.format),
            )
        })?;
        Ok(Self {
            ready_made: ReadyMade::new(config.format).filter(|_| gpu.is_software()),
            gpu,
            surface,
            config,
            configured: false,
            broken: false,
            occluded: false,
            input,
            painter,
            workbench,
            picture,
            backdrop: None,
            shown: None,
            is_stale: true,
            pixels_per_point: 1.0,
            drawn: None,
            title: String::new(),
        })
    }

    pub(super) fn is_usable(&self) -> bool {
        !self.broken && self.gpu.check().is_ok() && !host::has_lost_context(&self.gpu)
    }

    /// The system has lost what was on the screen, so the next frame is shown even if it is the same.
    pub(super) fn expose(&mut self) {
        self.is_stale = true;
    }

    /// Whether the last frame could be seen.
    pub(super) fn is_visible(&self) -> bool {
        self.configured && !self.occluded
    }

    /// Returns whether the event calls for a frame.
    pub(super) fn take_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        if let WindowEvent::Occluded(occluded) = event {
            self.occluded = *occluded;
            self.expose();
        }
        self.input.on_window_event(window, event).repaint
    }

    /// Takes in what the host has to say besides events. Returns whether there was anything.
    pub(super) fn take_messages(&mut self, editor: &mut EditorHandle) -> bool {
        host::take_messages(editor, self.input.egui_input_mut())
    }

    /// Answers the input and shows a frame. Returns how soon the panels want another.
    pub(super) fn draw(&mut self, window: &Window, editor: &mut EditorHandle) -> Duration {
        let size = host::size_in_pixels(window);
        if size.width == 0 || size.height == 0 || !self.is_usable() {
            // Windows gives a minimised window no size.
            self.configured = false;
            return Duration::MAX;
        }
        let context = self.input.egui_ctx().clone();
        let mut input = self.input.take_egui_input(window);
        let points = egui::vec2(size.width as f32, size.height as f32)
            / egui_winit::pixels_per_point(&context, window);
        input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        let mut output = context.run_ui(input, |ui| self.workbench.show(ui, editor));
        self.update_title(window, editor);
        let describe = || editor.frame().map(|_| self.workbench.in_words(editor));
        host::take_output(&context, &output.platform_output, &self.title, describe);
        self.input.handle_platform_output(window, output.platform_output);
        let viewport = output.viewport_output.remove(&egui::ViewportId::ROOT);
        let (commands, mut delay) = viewport
            .map_or((Vec::new(), Duration::MAX), |output| (output.commands, output.repaint_delay));
        if commands.contains(&egui::ViewportCommand::RequestPaste)
            && let Some(text) = host::clipboard_text(&mut self.input)
        {
            editor.apply(Command::Paste(text));
            delay = Duration::ZERO;
        }
        if editor.view.calm && editor.status.is_playing {
            // A blend goes on between generations.
            delay = Duration::ZERO;
        }

        let gpu = self.gpu.clone();
        let largest = gpu.device.limits().max_texture_dimension_2d;
        let size_in_pixels = [size.width, size.height].map(|side| side.min(largest));
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels,
            pixels_per_point: output.pixels_per_point,
        };
        // A failure, here or in the wait, shows in `is_usable`.
        let _ = gpu.catch_panic(|| {
            self.present(editor, &mut output.textures_delta, output.shapes, &screen)
        });
        if gpu.is_software() && !IS_PAGE {
            // So that the cost of a frame is known. A page cannot wait.
            let _ = block_on(gpu.finish());
        }
        if self.configured || self.occluded { delay } else { Duration::ZERO }
    }

    fn present(
        &mut self,
        editor: &EditorHandle,
        textures: &mut egui::TexturesDelta,
        shapes: Vec<egui::epaint::ClippedShape>,
        screen: &egui_wgpu::ScreenDescriptor,
    ) {
        let (new, freed) = (std::mem::take(&mut textures.set), std::mem::take(&mut textures.free));
        let mut has_new_textures = false;
        for (id, deltas) in new {
            // New letters in the font's texture change nothing that is already painted.
            has_new_textures |= id != egui::TextureId::default();
            for delta in &deltas {
                self.painter.update_texture(&self.gpu.device, &self.gpu.queue, id, delta);
            }
        }
        self.configure(screen.size_in_pixels);
        // A page's loading notice covers the window until there is a world to show.
        if !self.is_visible() || IS_PAGE && editor.frame().is_none() {
            self.backdrop = None;
        } else if has_new_textures || !self.can_wait_for_picture(editor) {
            self.paint(editor, shapes, screen, has_new_textures);
            self.show_backdrop();
        }
        for id in freed {
            self.painter.free_texture(&id);
        }
    }

    /// Whether a frame may go unpainted. Under the pen, a software driver would otherwise spend the
    /// cores on the brush's outline, and the next picture of a running world is soon there.
    fn can_wait_for_picture(&self, editor: &EditorHandle) -> bool {
        let is_shown = self.backdrop.is_some()
            && !self.is_stale
            && self.drawn.as_ref().is_some_and(|drawn| drawn.frame == Some(editor.frame_number()));
        is_shown && self.gpu.is_software() && editor.status.is_behind_under_pen
    }

    fn update_title(&mut self, window: &Window, editor: &EditorHandle) {
        let name: String = editor.status.title().chars().take(80).collect();
        let unsaved = if editor.status.has_unsaved_drawing { "*" } else { "" };
        let title = format!("{unsaved}{name} - cellforge");
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
    }

    fn configure(&mut self, [width, height]: [u32; 2]) {
        if self.occluded
            || (self.configured && (self.config.width, self.config.height) == (width, height))
        {
            return;
        }
        (self.config.width, self.config.height) = (width, height);
        let configure = || {
            self.gpu.without_submissions(|| self.surface.configure(&self.gpu.device, &self.config))
        };
        // A desktop may refuse a window that is being resized. The next frame tries again.
        self.configured = match IS_PAGE {
            true => self.gpu.catch_panic(configure).is_ok(),
            false => block_on(self.gpu.with_error_scope(configure)).is_ok(),
        };
        self.backdrop = None;
    }

    /// Puts the backdrop on the screen, unless it is there already.
    fn show_backdrop(&mut self) {
        let Some(backdrop) = self.backdrop.as_ref().filter(|_| self.is_stale) else { return };
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => {
                self.gpu.submit("present", |encoder| {
                    backdrop.copy_to(&self.gpu, encoder, &frame.texture)
                });
                let texture = frame.texture.clone();
                self.gpu.queue.present(frame);
                // A device that was lost just now presents nothing. The surface then still holds
                // the texture, and wgpu panics when a surface is dropped in that state. Firefox
                // presents later, so in a page the texture must stay.
                if !IS_PAGE {
                    texture.destroy();
                }
                self.is_stale = false;
            }
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Timeout => {
                self.configured = false
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => self.broken = true,
            CurrentSurfaceTexture::Occluded => {}
        }
    }

    /// Returns whether the colours have changed.
    fn colour_picture(&mut self, editor: &EditorHandle) -> bool {
        let Some(scene) = editor.scene() else { return false };
        let (palette, frame) = (scene.palette, Some(editor.frame_number()));
        let blends = editor.view.calm && editor.status.is_playing;
        let ready_made = self.ready_made.as_mut().filter(|_| !blends && ReadyMade::suits(&scene));
        let is_ready_made = ready_made.is_some();
        let is_alike =
            |drawn: &&Drawn| (drawn.palette, drawn.is_ready_made) == (palette, is_ready_made);
        let opacity = match self.drawn.as_ref().filter(is_alike) {
            Some(drawn) if blends => {
                let share = 1.0 - (-drawn.at.elapsed().as_secs_f64() / CALM_SECONDS).exp();
                // Any less would be lost in rounding to eight bits, and leave ghosts.
                share.clamp(0.08, 0.3)
            }
            Some(drawn) if drawn.frame == frame => return false,
            _ => 1.0,
        };
        match ready_made {
            Some(picture) => picture.colour(&scene),
            None => self.picture.colour(&scene, opacity),
        }
        let frame = if opacity == 1.0 { frame } else { None };
        self.drawn = Some(Drawn { frame, palette, is_ready_made, at: Instant::now() });
        true
    }

    /// Brings the backdrop up to date.
    fn paint(
        &mut self,
        editor: &EditorHandle,
        shapes: Vec<egui::epaint::ClippedShape>,
        screen: &egui_wgpu::ScreenDescriptor,
        has_new_textures: bool,
    ) {
        let scale = screen.pixels_per_point;
        let is_rescaled = std::mem::replace(&mut self.pixels_per_point, scale) != scale;
        let corner = self.workbench.canvas.picture_corner.take();
        let last = self.shown.replace((editor.view, corner));
        let has_new_colours = self.colour_picture(editor);
        // Changes that the shapes do not show.
        let place = (corner, editor.view.camera.viewport());
        let has_moved = last.map(|(view, corner)| (corner, view.camera.viewport())) != Some(place);
        let also = if has_new_textures || is_rescaled || has_moved {
            egui::Rect::EVERYTHING
        } else if has_new_colours || last != self.shown {
            self.workbench.canvas.rect
        } else {
            egui::Rect::NOTHING
        };
        let backdrop = self.backdrop.get_or_insert_with(|| Backdrop::new(&self.gpu, &self.config));
        let Some(damage) = backdrop.damage(&shapes, also, scale) else { return };
        let meshes = self.input.egui_ctx().tessellate(damage.clip(shapes, scale), scale);

        let Damage { x, y, width, height } = damage;
        let mut picture = corner.zip(editor.scene());
        self.gpu.submit("clear", |encoder| backdrop.clear(encoder, damage));
        if self.drawn.as_ref().is_some_and(|drawn| drawn.is_ready_made)
            && let Some((ready_made, (corner, _))) = self.ready_made.as_ref().zip(picture.take())
        {
            let (corner, part) =
                ([corner.x as u32, corner.y as u32], [[x, y], [x + width, y + height]]);
            ready_made.copy_to(&self.gpu, backdrop.contents.texture(), corner, part);
        }

        let Gpu { device, queue, .. } = &self.gpu;
        self.gpu.submit("window", |encoder| {
            // No panel has a paint callback, so this returns no commands of its own.
            self.painter.update_buffers(device, queue, encoder, &meshes, screen);
            let mut pass = render_pass(encoder, "window", &backdrop.contents, wgpu::LoadOp::Load);
            if let Some((corner, scene)) = picture {
                pass.set_scissor_rect(x, y, width, height);
                let [width, height] = scene.camera.viewport().map(|side| side as f32);
                pass.set_viewport(corner.x, corner.y, width, height, 0.0, 1.0);
                self.picture.show(&scene, &mut pass);
            }
            self.painter.render(&mut pass.forget_lifetime(), &meshes, screen);
        });
        self.is_stale = true;
    }
}
