### Las palabras de la ventana. Este español lo ha escrito un modelo de lenguaje.

## The language itself

language-name = Español
thousands-mark = .
decimal-mark = ,
not-a-whole-number = «{ $typed }» no es un número entero. Escríbelo como 1200 o 1.200
not-a-number = «{ $typed }» no es un número. Escríbelo como 12 o 12,5

## Buttons that many places share

cancel = Cancelar
close = Cerrar
dismiss = Entendido
keep = Aceptar
pause = Pausar
stop = Detener

## Actions, for the buttons, the menus and the list of keys

action-play = Reproducir
    .help = Reproducir o pausar
action-step = Paso
    .help = Avanzar una generación
action-back = Atrás
    .help = Retroceder una generación
action-reset = Reiniciar
    .help = Volver a la primera generación
action-faster = +
    .help = Más rápido
action-slower = −
    .help = Más lento
action-fit = Ajustar
    .help = Mostrarlo todo
action-zoom-in = Acercar
    .help = Acercar
action-zoom-out = Alejar
    .help = Alejar
action-canvas-only = Solo el lienzo
    .help = Dejar solo la cuadrícula, a pantalla completa
action-showpiece = Escena
    .help = Ver la siguiente escena
action-rotate = Girar
    .help = Girar el sello o la selección en sentido horario
action-flip-x = Voltear ↔
    .help = Voltear de izquierda a derecha
action-flip-y = Voltear ↕
    .help = Voltear de arriba abajo
action-retreat = Fase anterior
    .help = Retroceder una generación solo el sello o la selección, si se repite
action-advance = Otra fase
    .help = Avanzar una generación solo el sello o la selección
action-invert = Invertir
    .help = Intercambiar celdas vivas y vacías, en la selección o en toda la cuadrícula
action-remove-electrons = Quitar electrones
    .help = En Wireworld, dejar solo el cable
action-escape = Soltar
    .help = Soltar el sello o la selección, o dejar de esperar
action-select-all = Seleccionar todo
    .help = Seleccionar todo
action-delete = Borrar
    .help = Borrar la selección
action-copy = Copiar
    .help = Copiar la selección, o todo, como RLE
action-cut = Cortar
    .help = Copiar la selección y borrarla
action-paste = Pegar
    .help = Tomar como sello el patrón del portapapeles
action-undo = Deshacer
    .help = Volver a justo antes del último cambio
action-redo = Rehacer
    .help = Recuperar lo deshecho
action-clear = Vaciar
    .help = Empezar de nuevo, sin celdas
action-truth-table = Tabla de verdad
    .help = Mostrar u ocultar lo que da un circuito para cada fila de entradas
action-generation-zero = Hacer de esta la generación 0
    .help = Empezar aquí la cuenta, para que Reiniciar vuelva a estas celdas
action-identify = Identificar
    .help = Averiguar qué es la selección o, si no la hay, el mundo entero
action-open = Abrir…
    .help = Abrir un patrón o una lección, o soltar su archivo en la ventana
action-save = Guardar
    .help = Guardar la generación que está en pantalla
action-save-as = Guardar como…
    .help = Guardarla con otro nombre
action-save-drawing = Guardar la última edición…
    .help = Guardar tu dibujo tal como lo dejaste, no lo que ha llegado a ser
action-share = Compartir
    .help = Crear un enlace a este mundo
action-quit = Salir
    .help = Cerrar la ventana

## The toolbar

panel = Panel
    .help = Mostrar u ocultar el panel lateral
menu = Menú
menu-file = Archivo
menu-edit = Editar
open-recent = Abrir reciente
go-to = Ir a…
    .help = Ir a cualquier generación, anterior o posterior
    .title = Ir a una generación
    .field = Generación de destino
    .about = Puede ser anterior o posterior a esta.
    .wrong = Escribe un número entero, como 1103, 1.103, 1e12 o 2^64.
    .go = Ir
speed = Velocidad
    .help = Generaciones por segundo y, más allá de Sin límite, saltos de HashLife (+ y −)
    .unlimited = Sin límite
    .leaps = 2^{ $exponent }/paso
keys = Teclas

## The pointer, in the list of keys

pointer-drag = Arrastrar; botón der.
    .help = Dibujar; borrar
pointer-wireworld = Clic en Wireworld
    .help = Vacía, cable, cabeza y cola, por turnos
pointer-select = Mayús+arrastrar
    .help = Seleccionar. Luego, arrastra la selección para moverla
pointer-stamp = Clic con un sello
    .help = Estamparlo
pointer-wheel = Rueda
    .help = Acercar o alejar donde está el puntero
pointer-pan = Botón central
    .help = Desplazar la vista
arrows = Flechas
    .help = Mover el sello o la selección, diez celdas con Mayús; si no, desplazar la vista

## Above the grid

title-pattern = Patrón
title-new-world = Mundo nuevo
title-soup = Sopa al azar, { $percent } %, semilla { $seed }
title-seeds = Crecido a partir de semillas
title-clocks = Un campo de relojes
title-multipliers = Circuitos que multiplican
title-recovered = Dibujo recuperado
grid-open = plano abierto
grid-torus = toro de { $size }
grid-walls = { $size } con paredes
grid-klein = botella de Klein de { $size }
grid-cross-surface = plano proyectivo de { $size }
grid-sphere = esfera de { $size }
grid-shifted = toro de { $size }, desplazado { $by }
grid-tube = tubo sin fin, { $breadth }
grid-strip = franja sin fin, { $breadth }
grid-tall = { $cells } celdas de alto
grid-wide = { $cells } celdas de ancho
notes = Notas
    .help = Todo lo que dice su archivo
    .edit = Haz clic para cambiar el título y las notas
    .open = Título y notas…
    .title = Título y notas
notes-title = Título
notes-author = Autor
notes-rest = El resto está en el archivo. Unas notas tan largas no se pueden cambiar aquí.
lesson-place = { $lesson }: { $step } de { $steps }
lesson-stops = Se detiene en la generación { $generation }
lesson-stopped = Detenido en la generación { $generation }
lesson-previous = Anterior
lesson-next = Siguiente
lesson-leave = Dejar
    .help = Dejar la lección y quedarse con este mundo

## Under the grid

generation = Generación
population = Población
heads = Cabezas
generations-a-second = Generaciones/s
paused = En pausa
graph-peak = { $what }: máximo de { $count }, en la generación { $generation }
graph-sample = { $count } en la generación { $generation }
legend-changing = En actividad
legend-settled = En reposo
legend-ages = De nueva a edad { $age }+
legend-trail = Estela
legend-more = { $states } estados más
engine-cpu = Motor de CPU
engine-gpu = Motor de GPU
engine-reference = Motor de referencia
engine-kernel = Su núcleo es { $kernel }
extent = { $size } desde { $corner }
advice = Arrastra para dibujar; con el botón derecho, borra. Señala una celda para ver su destino. F1: teclas.
advice-wireworld = Arrastra para tender cable. Cada clic cambia entre cable, cabeza, cola y vacía.
advice-stamp = Clic: estampar. Flechas: mover. R: girar. X e Y: voltear. Esc: soltar.
stamp-in-hand = Tienes en la mano: { $name }. Toca la cuadrícula para estampar.
    .unnamed = Tienes un patrón en la mano. Toca la cuadrícula para estampar.
advice-selection = Arrástrala o usa las flechas. R: girar. X e Y: voltear. Esc: soltar.
advice-electron = Pulsa en un cable y arrastra hacia donde debe ir el electrón.
advice-probe = Haz clic en una celda para ponerle una sonda, o en una sonda para cambiarla.
diagram = Diagrama de tiempos
    .column = Generación { $generation }. Haz clic para ir a ella
    .name = { $name }: haz clic para renombrarla o quitarla
diagram-too-fast = Va demasiado rápido para las sondas. Pausa para ver su diagrama.

## A cell's state and fate

state-empty = Vacía
state-alive = Viva
state-dying = Moribunda
state-head = Cabeza
state-tail = Cola
state-wire = Cable
state-numbered = Estado { $state }
fate = { $state } con { $neighbours }: { $fate }.
fate-neighbours =
    { $count ->
        [one] { $count } vecina viva
       *[other] { $count } vecinas vivas
    }
    .hexagonal = { fate-neighbours } de 6
    .von-neumann = { fate-neighbours } de 4 (sin las esquinas)
fate-heads =
    { $count ->
        [one] { $count } cabeza al lado
       *[other] { $count } cabezas al lado
    }
fate-total = una cuenta de { $count } en un radio de { $range }
fate-head = una cabeza siempre pasa a ser cola
fate-tail = una cola siempre pasa a ser cable
fate-wire-fires = pasa a ser cabeza, para lo que hacen falta 1 o 2
fate-wire-stays = sigue siendo cable, porque hacen falta 1 o 2
fate-no-wire = sigue vacía, porque solo el cable conduce
fate-dying =
    { $left ->
        [one] quedará vacía enseguida, hagan lo que hagan
       *[other] quedará vacía en { $left } generaciones, hagan lo que hagan
    }
fate-survives = sobrevive
fate-starts-to-die = empieza a morir
fate-dies = muere
fate-born = nacerá
fate-stays-empty = sigue vacía
fate-survival = sobrevivir
fate-birth = nacer
fate-takes = { $outcome }, porque { $event } requiere { $counts }
fate-never = { $outcome }, porque esta regla no permite { $event }
fate-depends = { $outcome }, porque { $event } con { $count } depende de dónde estén
fate-either = { $most } o { $last }
fate-interval = de { $low } a { $high }
fate-table-stays = { $state }: con estas vecinas, no cambia.
fate-table-changes = { $state }: con estas vecinas, pasa a { $next }.
fate-too-fast = Pausa para ver por qué vive o muere esta celda.

## The side panel

tab-world = Mundo
    .help = La regla, los bordes, el tamaño y las sopas al azar
tab-draw = Dibujo
    .help = Herramientas, sondas, la selección, sellos y piezas
tab-gallery = Galería
    .help = Patrones famosos y circuitos de Wireworld
tab-lab = Taller
    .help = Lecciones, el atlas de reglas y qué es un patrón
tab-view = Vista
    .help = Idioma, colores y zoom

## The World tab

rule = Regla
    .own = Una regla tuya
    .wireworld = La cabeza pasa a ser cola, y la cola, cable. El cable pasa a ser cabeza junto a 1 o 2 cabezas.
    .table = Una tabla de reglas. Para probar una tuya, abre su archivo .rule.
    .table-file = Una tabla de reglas. Edita { $file } y se recargará al guardar.
    .arranged = Esta regla mira dónde están las vecinas, así que solo se cambia con su notación.
    .built-in = Cada estado de esta regla tiene su significado. La pestaña Dibujo tiene un lápiz para cada uno.
history = Guardar el historial
    .help = Deja una estela azul donde haya vivido una celda, y añade lápices para marcas y muros. Al quitarlo solo quedan las celdas vivas.
notation = Notación
    .help = Por ejemplo B3/S23, 23/3, 345/2/4, B2-a/S12, R5,C2,S33-57,B34-45, o el nombre o el archivo de una tabla de reglas. Se aplica con Intro
    .has-grid = escribe aquí solo la regla. La cuadrícula se elige más abajo, en Bordes y Tamaño
    .unknown = { $name } no es una notación como B3/S23 ni el nombre de una regla. Archivo > Abrir acepta una tabla de reglas
press-enter = Pulsa Intro para aplicar.
birth = Nace
    .help =
        { $count ->
            [one] Nace con { $count } vecina viva
           *[other] Nace con { $count } vecinas vivas
        }
survival = Sobrevive
    .help =
        { $count ->
            [one] Sobrevive con { $count } vecina viva
           *[other] Sobrevive con { $count } vecinas vivas
        }
larger-only-notation = Esta regla enumera sus cuentas o sus pesos, así que solo se cambia con su notación.
larger-states = Estados
    .help = Con más de dos, una celda tarda varias generaciones en morir
larger-counts-itself = Una celda viva se cuenta a sí misma.
larger-range = Radio
    .help = Hasta dónde mira una celda. Los límites conservan su proporción de vecinas
larger-shape = Forma
larger-from = desde
larger-to = a
larger-of = de { $most }
edges = Bordes
edges-wrap = Unir bordes
    .help = Un toro: lo que sale por un lado entra por el opuesto.
edges-walls = Paredes
    .help = Fuera de la cuadrícula nada vive.
edges-open = Plano
    .help = Sin bordes: la cuadrícula crece con el patrón.
edges-more = Más…
    .help = Más bordes
edges-klein = Botella de Klein
    .help = Los bordes se unen, pero lo que cruza un par de lados vuelve reflejado.
edges-cross-surface = Plano proyectivo
    .help = Los bordes se unen, pero lo que cruza cualquier lado vuelve reflejado.
edges-sphere = Esfera
    .help = El lado de arriba se une al izquierdo, y el de abajo, al derecho. La cuadrícula es cuadrada.
edges-shifted = Toro desplazado
    .help = Los bordes se unen, pero lo que cruza un par de lados vuelve unas celdas más allá.
edges-tube = Tubo sin fin
    .help = Se une un par de lados. En la otra dirección, la cuadrícula crece con el patrón.
edges-strip = Franja sin fin
    .help = Dos paredes. En la otra dirección, la cuadrícula crece con el patrón.
sides-top-and-bottom = Arriba y abajo
sides-left-and-right = Izquierda y derecha
sides-mirror = Estos lados reflejan
sides-joined = Estos lados están unidos
sides-walls = Estos lados son paredes
sides-shift = Estos lados desplazan
shift-cells = Desplazamiento, en celdas
size = Tamaño
    .custom = A medida
    .help = Ancho x alto, hasta 65536x65536. Se aplica con Intro
    .wrong = Escribe ancho x alto, como en 256x172, cada uno de 1 a 65536.
soup = Sopa al azar
soup-density = Densidad
soup-seed = Semilla
    .none = una nueva
    .help = La misma semilla da la misma sopa
    .wrong = La semilla es un número entero, escrito solo con cifras.
soup-fill = Rellenar

## The Draw tab

left-button = Botón izquierdo
tool-pen = Lápiz
    .help = Dibujar celdas arrastrando
tool-line = Línea
    .help = Dibujar líneas rectas
tool-eraser = Goma
    .help = Borrar celdas, como el botón derecho
tool-select = Seleccionar
    .help = Seleccionar un rectángulo, como con Mayús
tool-electron = Electrón
    .help = Poner un electrón en un cable, en el sentido del arrastre
tool-probe = Sonda
    .help = Dar nombre a una celda y verla en un diagrama de tiempos
tool-pan = Mano
    .help = Desplazar la vista, como el botón central
brush = Pincel
brush-size = Grosor
    .about = Píxeles de la pantalla. Con este zoom, { $cells ->
        [one] una celda.
       *[other] { $cells } celdas.
    }
brush-by-zoom = Auto
    .help = Una celda mientras las celdas se ven, y un pincel ancho desde lejos
paint-automatic = Según el grosor
    .help = Un pincel fino es sólido. Uno ancho rocía, porque un bloque sólido moriría
paint-solid = Sólido
    .help = Llenar todas las celdas bajo el pincel
paint-spray = Aerosol
    .help = Dejar una sopa de celdas al azar
spray-density = Densidad del aerosol
symmetry-none = Simple
    .help = No dibujar reflejos
symmetry-mirror = Espejo
    .help = Reflejar cada trazo de izquierda a derecha
symmetry-fourfold = Por 4
    .help = Reflejar cada trazo en horizontal y en vertical
symmetry-eightfold = Por 8
    .help = Reflejar cada trazo en horizontal, en vertical y en las dos diagonales
pen-cycle = Ciclo
    .help = Cada clic cambia entre cable, cabeza, cola y vacía. Al arrastrar se tiende cable
pen-only = Dibujar solo esto
pen-numbered = Dibujar el estado { $state }
pen-state = Estado que se dibuja
selection = Selección
stamps = Sellos
paste-add = Añadir
    .help = Las celdas vacías del sello no cambian la cuadrícula
paste-replace = Reemplazar
    .help = Todo el rectángulo del sello reemplaza lo que hay debajo
paste-toggle = Alternar
    .help = El sello llena las celdas vacías y vacía las llenas
shelf = Mis piezas
    .about = Guarda la selección como sello, en un archivo de patrón en { $folder }
    .part = { $name }. Clic derecho para eliminarla
shelf-add = Añadir la selección…
shelf-delete = Eliminar esta pieza…
part-new = Una pieza nueva
part-name = Nombre de la pieza
    .about = Las sondas que haya en sus celdas marcarán sus entradas y salidas.
part-delete = ¿Eliminar esta pieza?
    .about = Su archivo, { $file }, se perderá para siempre.
    .yes = Eliminar el archivo
probe = Una sonda
    .about = La celda ({ $x }, { $y }) tendrá una fila en el diagrama de debajo de la cuadrícula.
probe-name = Nombre de la sonda
probe-is-input = Es una entrada de la tabla de verdad
    .help = Si no hay ninguna sonda marcada, las entradas son las del extremo izquierdo de un cable
probe-remove = Quitar
probe-bad-name = El nombre es una palabra corta de letras, cifras y _.
probe-name-taken = Ya hay otra sonda con ese nombre.
probe-too-many = Un mundo admite como máximo { $most } sondas.

## The Gallery tab

showpieces = Escenas
    .about = Mundos grandes para mirar y pintar. M abre la siguiente, y C deja solo el lienzo.
gallery-patterns = Patrones
gallery-about = Haz clic en uno para verlo, o estámpalo en este mundo.
gallery-watch = Ver { $title }
gallery-stamp = Estampar
    .help = Colocarlo con un clic
    .named = Estampar { $title }

## The Lab tab

lessons = Lecciones
    .begin = Empezar { $title }
    .length = { $steps } partes
    .about = Con Archivo > Abrir puedes usar una lección tuya.
by-hand = A mano
small-board = Tablero pequeño
    .about = Un tablero de Vida vacío y de celdas grandes, cada una con su número de vecinas vivas.
what-is-it = ¿Qué es?
    .about = Hace correr una copia de la selección, o del mundo entero, para ver si reposa, se repite, viaja o muere.
other-rules = Otras reglas
    .about = Una misma sopa con esta regla y sus vecinas, o con las reglas conocidas, unas junto a otras.
atlas = Atlas de reglas
    .open = Abrir el atlas
    .about = Haz clic en un mundo para adoptar su regla. Semilla { $seed }, generación { $generation }
    .pause = Pausar o reanudar todos (Espacio)
    .close = Quedarse con la regla actual (Esc)
atlas-neighbours = Vecinas
    .help = La regla actual y cada una de las que difieren en una casilla
    .none = La regla actual no tiene casillas
atlas-presets = Conocidas
    .help = Las reglas que tienen nombre
atlas-restart = Reiniciar
    .help = Otra vez la misma sopa
atlas-new-soup = Otra sopa
    .help = La semilla siguiente
atlas-adopt = Adoptar { $rule }
    .flashing = Adoptar { $rule }. Parpadea, así que se muestra una generación de cada dos
atlas-present = La regla actual
atlas-birth = nace con { $count }
atlas-survival = sobrevive con { $count }

## The View tab

language = Idioma
    .help = El idioma de la ventana
colours = Colores
calm = Calma
    .help = Funde cada generación con la siguiente, para que nada parpadee
zoom = Zoom
    .density = Un píxel abarca { $cells } celdas de ancho y muestra su densidad.
    .cells = Una celda mide { $pixels } píxeles de ancho.
grid-lines = Líneas de la cuadrícula
    .help = Aparecen al acercarse
follow = Seguir el patrón
    .help = En el plano abierto, desde Ajustar hasta que muevas la vista. Las naves que escapan se dejan ir
neighbour-counts = Número de vecinas
    .help = Escribir en cada celda su número de vecinas vivas, o de cabezas en Wireworld
    .too-small = Acércate para verlo.
    .other-rule = Esta regla no se limita a contar las ocho celdas más cercanas.
adapter = Adaptador gráfico

## Files

choose-open = Abrir un patrón o una lección
choose-save = Guardar el patrón
choose-save-drawing = Guardar tu dibujo
choose-lesson = Añadir el paso a una lección, o empezar una nueva
choose-png = Exportar una imagen
choose-gif = Exportar una animación
choose-video = Exportar un vídeo
choose-patterns = Patrones
choose-all = Todos los archivos
choose-usual-name = patron
browse-recent = Recientes
browse-up = Subir
browse-home = Inicio
browse-name = Nombre del archivo
browse-exists = Ese archivo ya existe.
browse-open = Abrir
browse-write = Guardar
browse-replace = Reemplazar
export = Exportar
    .open = Exportar imagen o vídeo…
    .about = Una imagen muestra esta generación, y una animación empieza en ella.
export-everything = Todo
export-view = Lo que se ve
export-selection = La selección
export-grid-lines = Con cuadrícula, si cabe
export-for-print = Clara, para imprimir
export-scale = Píxeles por celda (0: automático)
export-fit = Tamaño máximo, en píxeles
export-margin = Margen, en celdas
export-generations = Generaciones que se animan
export-every = Generaciones por fotograma
export-frame-time = Milisegundos por fotograma (GIF)
export-frame-rate = Fotogramas por segundo (vídeo)
export-png = Imagen PNG…
export-gif = Animación GIF…
export-video = Vídeo MP4 o WebM…
ask-save = ¿Guardar tu dibujo?
    .about = Lo que has dibujado no está en ningún archivo. Puede guardarse tal como lo dejaste, aunque haya cambiado después.
    .yes = Guardar antes
    .no = Descartar
ask-wrap = El plano está lleno
    .about = En la generación { $generation } el patrón ya no cabe en la cuadrícula más grande, así que está en pausa. Puede seguir en un toro, donde su historia quizá difiera de la del plano abierto.
    .yes = Unir bordes
    .no = Seguir en pausa
recovery =
    { $count ->
        [one] Se conserva otro dibujo que quizá no esté en un archivo.
       *[other] Se conservan otros { $count } dibujos que quizá no estén en un archivo. Se ofrecen de uno en uno.
    }
    .restore = Recuperarlo
    .delete = Eliminarlo
    .later = Más tarde

## Waits

seeking = Yendo a la generación { $generation }…
opening = Abriendo…
saving = Guardando…
exporting = Exportando… { $percent } %
exporting-before-closing = La ventana se cerrará al terminar de exportar…
identifying = Identificando…
compiling = Compilando esta regla para la GPU…

## Notices

saved = se ha guardado { $file }
saved-step = el paso se ha añadido a { $file }
saved-part = { $name } ya está entre tus piezas
recovery-deleted = se ha eliminado el dibujo conservado
exported = se ha exportado { $file }
copied = copiado al portapapeles
reloaded-table = se ha recargado la tabla { $rule }
calm-turned-on = esta regla parpadea, así que se ha activado Calma, en Vista
device-replaced = se perdió el dispositivo gráfico; el mundo se ha restaurado en otro
canvas-only = Esc recupera los paneles
showpiece-shrunk = se ha reducido a { $size } para que vaya con fluidez. La pestaña Mundo tiene otros tamaños
reset-left-drawing = lo que dibujaste después de la generación { $generation } queda atrás; Deshacer lo recupera
reset-left-electrons = se conserva el cableado, pero los electrones que pusiste o quitaste después de la generación { $generation } quedan atrás; Deshacer los recupera
cells-cut-off = las celdas que no caben en { $size } se han quitado; Deshacer las recupera
b0-needs-to-wrap = la tabla { $rule } llenaría una cuadrícula sin fin, así que se unen los bordes
stamp-of-other-rule = este patrón se hizo para { $own }, no para { $present }
select-to-cut = selecciona antes las celdas que quieres cortar

## Refusals

line-too-long = una línea puede tener como mucho { $limit } celdas, así que acércate para dibujar
refused-while-waiting = eso no se ha hecho, porque la ventana sigue ocupada. Espera, o pulsa Detener, y vuelve a intentarlo
stamp-is-empty = ese patrón no tiene celdas que estampar
stamp-would-die = no quedaría nada del sello en la generación siguiente
part-is-empty = la selección no tiene celdas que guardar
cannot-advance-b0 = con una regla con B0 solo puede avanzar la cuadrícula entera
invert-needs-two-states = solo se puede invertir con una regla de dos estados
invert-needs-selection = esta cuadrícula no tiene fin, así que selecciona la parte que quieres invertir
electron-needs-wire = un electrón se pone sobre un cable
across-the-seam = eso cruzaría la unión de los bordes: cópialo y pégalo
beyond-the-edge = eso se saldría del borde de la cuadrícula
needs-larger-grid = eso necesita una cuadrícula de al menos { $needed }, no de { $size }
nothing-drawn = no se ha dibujado nada
no-ffmpeg = un vídeo necesita el programa libre ffmpeg. Instálalo desde ffmpeg.org o con tu gestor de paquetes, o exporta un GIF
not-a-picture-name = { $file }: el nombre de una imagen termina en .png o .gif, y el de un vídeo en .mp4 o .webm
stopped-before-writing = se detuvo antes de escribir nada
last-generation = no se puede contar ninguna generación posterior
error-no-file = { $file }: no existe ese archivo o esa carpeta
error-no-permission = { $file }: no tienes permiso

## The detail comes from the engines and the file readers, and is in English

error-rule = no se entiende esa regla; prueba con algo como B3/S23. Detalle en inglés: { $detail }
error-pattern = no se puede leer o escribir ese contenido. Detalle en inglés: { $detail }
error-world = eso no se puede hacer en este mundo. Detalle en inglés: { $detail }
error-system = el sistema no lo ha permitido. Detalle en inglés: { $detail }
error-memory = no hay memoria suficiente. Detalle en inglés: { $detail }
error-gpu = la tarjeta gráfica no puede hacerlo. Detalle en inglés: { $detail }
error-file = no se puede usar ese archivo. Detalle en inglés: { $detail }
warning = aviso, en inglés: { $detail }
no-recovery-file = no se puede mantener un archivo de recuperación. Detalle en inglés: { $detail }

## What Identify finds

identity-world = Este mundo
identity-selection = La selección
identity-empty = { $subject } no tiene celdas.
identity-dies = { $subject } se extingue: no queda nada en la generación { $generation }.
identity-is = { $subject } es { $what }.
identity-becomes = En la generación { $generation }, esto pasa a ser { $what }.
identity-still-life = una vida estática
identity-oscillator = un oscilador de periodo { $period }
identity-spaceship = una nave espacial que avanza ({ $x }, { $y }) con periodo { $period }, a velocidad { $speed }
identity-settles = { $subject } se estabiliza en la generación { $generation }.
identity-gun = { $subject } es un cañón de periodo { $period }. En cada periodo emite { $objects }.
identity-name = Su nombre: { $name }.
identity-objects = Tiene { $count } objetos: { $objects }.
identity-counted = { $count } × { $name }
identity-grows = { $subject } no deja de crecer, así que la búsqueda se abandonó en la generación { $generation }.
identity-unsettled = { $subject } no se ha estabilizado hasta la generación { $generation }.

## The benchmark

benchmark = Medir la velocidad
    .heading = ¿Cuánto corre este equipo?
    .about = Cronometra este mundo, y después Vida en varios tamaños, con cada motor. Lleva cerca de medio minuto.
benchmarking = Midiendo este equipo… { $percent } %
benchmark-present = Este mundo
benchmark-ladder = Vida, desde una sopa al 50 %, por tamaño
benchmark-generations = Generaciones por segundo
benchmark-updates = Celdas por segundo
benchmark-software = Aquí el motor de GPU ha usado un controlador por software, y no una tarjeta gráfica.
benchmark-copy = Copiar el informe
benchmark-failed = { $world }, motor { $engine }: { $detail }
benchmark-stopped = Se detuvo antes de medir nada.
benchmark-cpu = CPU, { $threads ->
        [one] 1 hilo
       *[other] { $threads } hilos
    }
benchmark-rate = { $engine }: { $rate } generaciones por segundo, { $billions } mil millones de celdas por segundo ({ $kernel })

## In a browser

page-webgpu = funcionando con WebGPU
page-webgl = este navegador no ofrece WebGPU, así que la CPU calcula y WebGL2 dibuja
page-no-paste = el navegador no deja pegar con un botón: usa Ctrl+V
page-no-copy = el navegador no ha permitido copiar
page-drawing-not-kept = el navegador no ha podido conservar tu dibujo, porque su almacenamiento está desactivado o no tiene sitio. Guárdalo como archivo antes de salir
page-part-not-kept = el navegador no ha podido conservar la pieza { $name }, porque su almacenamiento está lleno o desactivado
page-file-too-large = { $file } ocupa { $size } MiB, y en esta pestaña cabe un archivo de { $limit } MiB
fingers = Dedos
    .help = Uno dibuja. Dos desplazan y hacen zoom
download = Descargar
    .about = Termina el nombre en .rle, .mc, .cells o .lif para elegir el formato.
shelf-in-browser = Guarda la selección como sello, en este navegador
share = Compartir este mundo
    .about = El mundo entero va en este enlace, y no se sube nada.
    .long = Tiene { $length } caracteres, y algunos programas de mensajería cortan un enlace tan largo. Ahí es más seguro un archivo.
    .too-large = Este mundo no cabe en un enlace, que admite { $limit } caracteres. Envíalo como archivo.
    .file = Descargar un archivo…
    .embed = Copiar para una página web
    .embed-about = En tu propia página web se ve como la cuadrícula y un botón de reproducir.
link-empty = este enlace no lleva ningún mundo ni lección
link-too-long = este enlace supera el límite de { $limit } caracteres
link-damaged = no se puede leer el mundo de este enlace, quizá porque llegó cortado: { $detail }
link-wrong-field = el campo { $field } de este enlace no puede ser { $value }

## Circuits

circuits = Circuitos
    .about = Escribe fórmulas y obtén un circuito de Wireworld, o pon sondas en cualquier circuito y obtén su tabla de verdad.
title-circuit = Un circuito hecho con fórmulas
formulas = Fórmulas, una por línea
    .title = De fórmula a circuito
    .open = De fórmula a circuito…
    .about = Usa not, and, xor, or, paréntesis, 0 y 1. Un nombre que ninguna línea define es una entrada, y uno que empieza por _ no es una salida.
    .as-world = Abrir como mundo
    .as-stamp = Tomar como sello
formula-mistake = línea { $line }, columna { $column }: { $fault }
formula-unknown-sign = { $sign } no es un signo de las fórmulas, que tienen not, and, xor, or y ! ~ & ^ |
formula-number = los únicos números son 0 y 1
formula-long-name = este nombre es demasiado largo
formula-name-expected = una fórmula empieza por el nombre que define, como en y = a and b
formula-equals-expected = tras el nombre debe ir =, como en y = a and b
formula-value-expected = aquí debe ir un nombre, 0, 1, «not» o (
formula-operator-expected = aquí debe ir «and», «xor», «or» o el final de la fórmula
formula-unclosed = este paréntesis no se cierra
formula-defined-twice = { $name } se define dos veces
formula-defined-by-itself = { $name } se define a partir de sí mismo
formula-no-output = no hay ninguna salida: define un nombre que no empiece por _
formula-too-deep = el límite es de { $most } niveles de anidamiento
formula-too-many-gates = el límite es de { $most } puertas
formula-too-many-inputs = el límite es de { $most } entradas
formula-too-many-outputs = el límite es de { $most } salidas
formula-too-long = el límite es de { $most } KiB de fórmulas
truth =
    .about = Haz clic en una fila para reproducirla, o en una entrada para cambiarla.
    .delay = Leer en la generación
    .delay-help = Leer las salidas en una sola generación. Si no, una salida vale 1 si le llega alguna cabeza
    .toggle = Cambiar { $name } y reproducir esa fila
    .row = { $inputs } da { $outputs }
truth-other-rule = una tabla de verdad necesita un circuito de Wireworld
truth-no-such-probe = ninguna sonda se llama { $name }
truth-not-on-wire = la sonda { $name } no está sobre un cable
truth-no-input = ninguna sonda es una entrada: pon una en el extremo izquierdo de un cable, con la herramienta Sonda
truth-no-output = ninguna sonda es una salida: pon una en el cable que lleva la respuesta, con la herramienta Sonda
truth-unsettled = la respuesta no se estabiliza: el mundo no se ha repetido en la generación { $generation }. Elige una generación en la que leerla
goal-met = ¡Muy bien! Todas las filas son correctas.
goal-missed = { $count ->
        [one] Falla 1 fila
       *[other] Fallan { $count } filas
    }: { $inputs } debería dar { $wanted }, y da { $found }
lesson-step = Un paso de una lección
    .open = Guardar como paso de una lección…
    .text = Qué hay que observar o hacer
    .goal = El objetivo, como fórmulas de las sondas. Puede quedar vacío
    .use-table = Usar la tabla de verdad que se muestra
    .about = El paso se abre con el mundo tal como está ahora. Si eliges una lección que ya existe, el paso se añade al final.
    .save = Elegir el archivo…
no-previous-phase = estas celdas no se repiten, así que no tienen fase anterior
background-needs-generation = con esta regla el espacio vacío está vivo ahora, así que esta no puede ser la generación 0
