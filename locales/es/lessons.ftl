# The lessons. A message is named after its English title, which stands in the lesson's file.

lesson-the-game-of-life = El juego de la vida

step-cells-and-neighbours = Celdas y vecinas
    .about = Cada cuadro es una celda, viva o muerta. Sus vecinas son las 8 celdas que la tocan, por un lado o por una esquina. El número de cada celda dice cuántas de ellas están vivas. La del centro tiene las 8. Dibuja o borra una celda y mira cómo cambian los números.
step-loneliness = Soledad
    .about = El tiempo avanza por generaciones, y todas las celdas cambian a la vez. Una celda viva con menos de 2 vecinas vivas muere de soledad. Estas celdas solo tienen 1 cada una. Pulsa Reproducir para ver la siguiente generación. Una estela oscura indica dónde acaba de morir una celda.
step-survival = Supervivencia
    .about = Una celda viva con 2 o 3 vecinas vivas sobrevive. A la izquierda, cada celda viva tiene 2. A la derecha, cada una tiene 3. Pulsa Reproducir: pasan las generaciones y todas las celdas siguen igual.
step-overpopulation = Sobrepoblación
    .about = Una celda viva con más de 3 vecinas vivas muere por sobrepoblación. El centro de esta cruz tiene 4. Pulsa Reproducir y mira cómo desaparece. También aparecen celdas nuevas: enseguida verás por qué.
step-birth = Nacimiento
    .about = Una celda muerta con exactamente 3 vecinas vivas nace. Aquí solo hay una celda muerta que tenga 3. Búscala y luego pulsa Reproducir. Ya conoces todas las reglas del juego de la vida: soledad, supervivencia, sobrepoblación y nacimiento.
step-still-lifes = Vidas estáticas
    .about = Una figura que nunca cambia es una vida estática. Aquí están el bloque, la colmena, la hogaza, el barco y la tina. Cada celda viva tiene 2 o 3 vecinas vivas, y ninguna celda muerta tiene 3. Añade una celda junto a alguna figura y pulsa Reproducir.
step-oscillators = Osciladores
    .about = Una figura que cambia y luego vuelve a ser la misma es un oscilador. Las generaciones que tarda son su periodo. El parpadeador, la rana y el faro tienen periodo 2. Pulsa Paso y usa los números para adivinar qué viene después.
step-spaceships = Naves espaciales
    .about = Una figura que reaparece en otro lugar es una nave espacial. Este es el planeador, de 5 celdas. Cada 4 generaciones recupera su forma, 1 celda más a la derecha y más abajo. Ninguna celda se mueve de verdad: nacen por delante y mueren por detrás. Pulsa Reproducir.
step-round-the-torus = La vuelta al toro
    .about = Esta cuadrícula de 256 por 172 celdas tiene los bordes unidos: lo que sale por un lado entra por el otro. Un mundo así se llama toro. El planeador toma una diagonal nueva en cada vuelta. Pulsa Reproducir: no regresa a sus celdas de partida hasta la generación 44.032.
step-the-glider-gun = El cañón de planeadores
    .about = ¿Puede un patrón crecer sin fin? El cañón de Bill Gosper lo hace. Empieza con 36 celdas y dispara un planeador cada 30 generaciones. Pulsa Reproducir y cuenta los planeadores. En la generación 120 hay 56 celdas. ¿Cuántas celdas añade cada planeador?
step-methuselahs = Matusalenes
    .about = Un patrón pequeño que tarda mucho en estabilizarse es un matusalén. El R-pentominó solo tiene 5 celdas. En el plano abierto, que no tiene bordes, hierve hasta la generación 1.103 y termina con 116 celdas. Pulsa Reproducir y busca los planeadores que escapan.
step-the-acorn = La bellota
    .about = La bellota tiene 7 celdas y dura mucho más. En el plano abierto se estabiliza en la generación 5.206, con 633 celdas. Pulsa Reproducir. Después verás crecer la misma bellota en otros mundos. ¿Crees que terminará igual?
step-the-acorn-on-a-torus = La bellota en un toro
    .about = En un toro de 256 por 172 celdas, los planeadores no pueden escapar. Dan la vuelta y chocan con lo que dejaron atrás. Pulsa Reproducir: en la generación 5.206 hay 439 celdas.
step-the-acorn-between-walls = La bellota entre paredes
    .about = Ahora la cuadrícula tiene paredes, y más allá no nace ninguna celda. La bellota está justo en el centro. Pulsa Reproducir y mira qué les pasa a los planeadores que chocan con una pared. En la generación 5.206 hay 510 celdas.
step-a-small-push = Un pequeño empujón
    .about = Las paredes son las mismas, pero la bellota se ha movido un poco: ahora su esquina superior izquierda está en el centro. Pulsa Reproducir. En la generación 5.206 hay 493 celdas. Las reglas no dejan nada al azar, pero un cambio mínimo al principio lleva a otro final.

lesson-wireworld = Wireworld

step-heads-and-tails = Cabezas y colas
    .about = En Wireworld hay cables y electrones que los recorren. Un electrón es una cabeza seguida de una cola. Primera regla: una cabeza se convierte en cola. Segunda: una cola vuelve a ser cable. Pulsa Paso varias veces y fíjate en una celda, o pulsa Reproducir.
step-the-third-rule = La tercera regla
    .about = Una celda de cable se convierte en cabeza si 1 o 2 de sus vecinas son cabezas. Con 3 o más sigue siendo cable. Estos cables empiezan junto a 1, 2 y 3 cabezas. ¿Cuáles llevarán un electrón? Pulsa Reproducir. Todos los circuitos se basan en esta regla.
step-a-ring-is-a-clock = Un anillo es un reloj
    .about = En un anillo, un electrón da vueltas sin parar, así que un anillo es un reloj. Este tiene 32 celdas, y su periodo es de 32 generaciones. La celda marcada es una sonda. Pulsa Reproducir: el diagrama bajo la cuadrícula muestra cada vez que el electrón pasa por ella.
step-square-corners = Esquinas rectas
    .about = Este anillo tiene 20 celdas, pero su periodo es solo 16. Las celdas que se tocan en diagonal también son vecinas, así que el electrón ataja en cada esquina recta y se ahorra una generación. Pulsa Paso y verás que en una esquina hay 2 cabezas.
step-the-diode = El diodo
    .about = Un diodo deja pasar los electrones en un solo sentido. Pulsa Reproducir. El electrón de arriba salva el hueco con 2 cabezas. El diodo de abajo está al revés: allí el cable se encuentra con 3 cabezas a la vez, sigue siendo cable y el electrón se pierde.
step-the-or-gate = La puerta OR
    .about = Una puerta toma una decisión a partir de sus entradas, A y B. Pulsa Reproducir. Primero envía un electrón A, luego B y luego ambas a la vez. La puerta OR («o») deja salir uno cada vez por OUT, en las generaciones 5, 13 y 21. Compara las filas del diagrama.
step-the-xor-gate = La puerta XOR
    .about = Las entradas son las mismas: A, luego B y luego ambas. XOR significa una u otra, pero no ambas. Salen electrones en las generaciones 7 y 15. Cuando llegan juntos, la salida tiene 3 cabezas al lado, y son demasiadas. Pulsa Reproducir.
step-the-and-gate = La puerta AND
    .about = La puerta AND («y») solo responde cuando las dos entradas envían un electrón a la vez. Pulsa Reproducir: el que llega solo por A se pierde, y el que llega solo por B también. El único electrón sale en la generación 28.
step-a-circuit-that-adds = Un circuito que suma
    .about = Unos relojes envían A y B a una puerta XOR, arriba, y a una puerta AND, abajo. Juntas forman un semisumador. Un electrón solo sale por SUM (suma), y una pareja sale por CARRY (acarreo). Pulsa Reproducir. Todas estas piezas están en la galería, listas para tus circuitos.

lesson-other-rules = Otras reglas

step-what-b-and-s-mean = Qué significan B y S
    .about = El juego de la vida se escribe B3/S23. B es el nacimiento («birth»): una celda muerta nace con 3 vecinas vivas. S es la supervivencia: una celda viva sigue viva con 2 o 3. Pulsa Reproducir. Esta sopa al azar de 278 celdas se queda en 72 en la generación 100. Otras cifras dan otros mundos.
step-seeds = Semillas
    .about = Semillas es B2/S. Tras la S no hay nada, así que ninguna celda sobrevive. Pero bastan 2 vecinas para nacer. ¿Se extinguirá la misma sopa? Adivínalo y pulsa Reproducir. En la generación 60 hay 1.310 celdas.
step-maze = Laberinto
    .about = Laberinto es B3/S12345. Las celdas nacen como en el juego de la vida, pero sobreviven si tienen de 1 a 5 vecinas. Pulsa Reproducir: de la misma sopa crecen pasillos hasta llenar la cuadrícula. En la generación 200 hay 3.282 celdas.
step-coral = Coral
    .about = Coral es B3/S45678. Solo sobrevive una celda muy acompañada, con 4 vecinas o más. Pulsa Reproducir: la misma sopa se extiende despacio, como un arrecife. En la generación 400 hay 3.039 celdas, y sigue creciendo.
step-highlife = HighLife
    .about = HighLife es B36/S23: como el juego de la vida, pero también se nace con 6 vecinas. Ese pequeño cambio permite que esta figura de 12 celdas se copie a sí misma. Pulsa Reproducir. En la generación 12 hay 24 celdas: la figura y su gemela. ¿Qué crees que pasará después?
step-day-night = Día y noche
    .about = Día y noche es B3678/S34678. Aquí está otra vez la misma sopa. Pulsa Reproducir: se agrupa en islas, que se van derritiendo. En la generación 40 hay 104 celdas vivas. Recuerda sus formas para lo que viene ahora.
step-night-day = Noche y día
    .about = Esta es la misma sopa, invertida: las celdas vivas están muertas, y las muertas, vivas. Pulsa Reproducir. En la generación 40 hay 104 celdas muertas, con las mismas formas. Elige Editar > Invertir para comparar. Esta regla trata igual a vivas y muertas; el juego de la vida, no.

lesson-build-a-computer-s-adder = Construye el sumador de un ordenador

step-build-a-diode = Construye un diodo
    .about = Une los cables para que un electrón de A llegue a OUT, pero uno de B nunca llegue a BACK. Prueba primero con cable normal: la tabla de verdad marca la fila que falla, y un clic en una fila la reproduce. La pestaña Dibujo tiene un diodo para estampar o copiar.
step-build-an-or-gate = Construye una puerta OR
    .about = OUT debe recibir un electrón si lo envía A, B o ambas. Acerca los cables y únelos. Un cable inclinado es tan rápido como uno recto, así que los electrones que salen juntos siguen a la par.
step-build-an-xor-gate = Construye una puerta XOR
    .about = Ahora OUT debe recibir un electrón de A o de B, pero ninguno si lo envían ambas. El cable no responde junto a demasiadas cabezas, así que los electrones que llegan juntos pueden anularse. Deben llegar en la misma generación: haz ambos caminos igual de largos.
step-a-without-b = A sin B
    .about = Un electrón de A debe llegar a OUT, salvo que uno de B lo bloquee. B sola no da nada. Estampa la pieza AND-NOT y reproduce cada fila para ver cómo bloquea. ¿Qué le pasa a la tabla si pones la pieza boca abajo?
step-build-an-and-gate = Construye una puerta AND
    .about = OUT debe recibir un electrón solo si lo envían A y B. Hay una pieza para eso, pero también puedes hacerla con las puertas que conoces: A y B es lo mismo que A sin (A XOR B). Un cable puede bifurcarse para alimentar varias puertas.
step-cross-the-wires = Cruza los cables
    .about = Los cables que se tocan comparten sus electrones, así que no pueden cruzarse sin más. Lleva A hasta LOW y B hasta HIGH sin mezclarlas. La pieza de cruce lo consigue solo con lógica: reproduce cada fila y mira cómo los electrones cambian de sitio.
step-build-a-half-adder = Construye un semisumador
    .about = Suma los bits A y B. SUM recibe un electrón si lo envía solo una de las entradas, y CARRY si lo envían ambas. Bifurca cada entrada, cruza los cables del medio y lleva un par a una puerta XOR y el otro a una puerta AND.
step-build-a-full-adder = Construye un sumador completo
    .about = Para sumar números largos, cada posición recibe también el acarreo C de la anterior. Suma A y B con un semisumador, y suma C al resultado con otro. CARRY sale de cualquiera de ellos. Así suman los ordenadores, en cadena. En la pestaña Taller, «De fórmula a circuito» muestra una solución.
