### Names whose English is data in the program. Each id is the kind of thing and its English name.

## Rules

rule-life = Vida
    .about = El juego de la vida de Conway
rule-highlife = HighLife
    .about = Como Vida, pero con un patrón que se copia a sí mismo
rule-seeds = Semillas
    .about = Nada sobrevive y, aun así, casi todo explota
rule-day-night = Día y noche
    .about = Las celdas vivas y las muertas se comportan igual
rule-maze = Laberinto
    .about = Hace crecer pasillos
rule-coral = Coral
    .about = Crece despacio, como un arrecife
rule-brian-s-brain = Brian's Brain
    .about = Las celdas se encienden, descansan una generación y forman enjambres
rule-star-wars = Star Wars
    .about = Flotas de naves entre estaciones fijas
rule-wireworld = Wireworld
    .about = Los electrones corren por cables y puertas lógicas
rule-bosco = Bosco
    .about = Radio 5. De la sopa salen bichos huecos
rule-majority = Mayoría
    .about = Radio 4. Cada celda sigue a la mayoría
rule-waffle = Gofre
    .about = Radio 7. Una mancha pequeña crece hasta ser un gofre
rule-globe = Globo
    .about = Radio 8. Una mancha pequeña se hincha como un globo
rule-ant = Hormiga
    .about = La hormiga de Langton gira a la derecha en lo oscuro y a la izquierda en lo claro. Dibuja una
rule-sandpile = Arena
    .about = Los montones de cuatro granos se derraman sobre sus vecinos

## The states of the two example tables

table-state-dark = oscura
table-state-light = clara
table-state-ant-on-dark-facing-north = hormiga en oscura, al norte
table-state-ant-on-dark-facing-east = hormiga en oscura, al este
table-state-ant-on-dark-facing-south = hormiga en oscura, al sur
table-state-ant-on-dark-facing-west = hormiga en oscura, al oeste
table-state-ant-on-light-facing-north = hormiga en clara, al norte
table-state-ant-on-light-facing-east = hormiga en clara, al este
table-state-ant-on-light-facing-south = hormiga en clara, al sur
table-state-ant-on-light-facing-west = hormiga en clara, al oeste
table-state-bare = sin granos
table-state-one-grain = un grano
table-state-two-grains = dos granos
table-state-three-grains = tres granos
table-state-four-toppling = cuatro, derramándose
table-state-five-toppling = cinco, derramándose
table-state-six-toppling = seis, derramándose
table-state-seven-toppling = siete, derramándose

## The neighbourhoods of Larger than Life

shape-square-moore = Cuadrado (Moore)
shape-diamond-von-neumann = Rombo (von Neumann)
shape-circle = Círculo
shape-euclidean-circle = Círculo euclídeo
shape-checkerboard = Damero
shape-aligned-checkerboard = Damero alineado
shape-cross = Cruz
shape-saltire = Aspa
shape-star = Estrella
shape-hash = Almohadilla
shape-hexagon = Hexágono
shape-asterisk = Asterisco
shape-tripod = Trípode
shape-gaussian = Gaussiana

## Palettes

palette-twilight = Crepúsculo
palette-two-colours = Dos colores
palette-colour-blind-safe = Apta para daltonismo
palette-paper = Papel

## Keys

key-space = Espacio
key-shift = Mayús
key-delete = Supr
key-escape = Esc

## The objects that Identify knows by name

object-block = bloque
object-tub = tina
object-boat = barco
object-beehive = colmena
object-ship = navío
object-barge = barcaza
object-aircraft-carrier = portaaviones
object-snake = serpiente
object-loaf = hogaza
object-long-boat = barco largo
object-eater-1 = comedor 1
object-long-snake = serpiente larga
object-pond = estanque
object-mango = mango
object-long-barge = barcaza larga
object-long-ship = navío largo
object-shillelagh = garrote
object-canoe = canoa
object-tub-with-tail = tina con cola
object-very-long-snake = serpiente muy larga
object-hook-with-tail = gancho con cola
object-integral-sign = signo de integral
object-trans-boat-with-tail = barco trans con cola
object-cis-boat-with-tail = barco cis con cola
object-very-long-boat = barco muy largo
object-hat = sombrero
object-boat-tie = barcos atados
object-very-long-ship = navío muy largo
object-block-on-table = bloque sobre mesa
object-loop = lazo
object-beehive-with-tail = colmena con cola
object-very-long-barge = barcaza muy larga
object-boat-tie-ship = barco atado a un navío
object-elevener = once
object-ship-tie = navíos atados
object-table-on-table = mesa sobre mesa
object-half-bakery = media panadería
object-paperclip = clip
object-big-s = S grande
object-block-on-dock = bloque sobre muelle
object-moose-antlers = astas de alce
object-bipond = doble estanque
object-beehive-on-dock = colmena sobre muelle
object-scorpion = escorpión
object-twin-hat = sombreros gemelos
object-dead-spark-coil = bobina apagada
object-blinker = parpadeador
object-toad = rana
object-beacon = faro
object-clock = reloj
object-bipole = bipolo
object-spark-coil = bobina de chispas
object-pulsar = púlsar
object-mold = moho
object-figure-eight = ocho
object-pentadecathlon = pentadecatlón
object-glider = planeador
object-lightweight-spaceship = nave pequeña
object-middleweight-spaceship = nave mediana
object-heavyweight-spaceship = nave grande
