<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de" sourcelanguage="en">
  <context>
    <name>netlens</name>
    <message>
      <source>%1 (constant)</source>
      <translation>%1 (konstant)</translation>
    </message>
    <message>
      <source>%1 (default)</source>
      <translation>%1 (Standard)</translation>
    </message>
    <message>
      <source>%1 at offset %2, instructions %3 to %4</source>
      <translation>%1 bei Offset %2, Instruktionen %3 bis %4</translation>
    </message>
    <message>
      <source>%1 cannot be opened. %2</source>
      <translation>%1 kann nicht geöffnet werden. %2</translation>
    </message>
    <message>
      <source>%1 is no Python file on this computer.</source>
      <translation>%1 ist keine Python-Datei auf diesem Rechner.</translation>
    </message>
    <message>
      <source>%1 of binary data</source>
      <translation>%1 Binärdaten</translation>
    </message>
    <message>
      <source>%1%</source>
      <translation>%1 %</translation>
    </message>
    <message>
      <source>%1, steps %2 to %3</source>
      <translation>%1, Schritte %2 bis %3</translation>
    </message>
    <message>
      <source>%1: go to the first</source>
      <translation>%1: zum ersten springen</translation>
    </message>
    <message>
      <source>%3: %L1 of %L2</source>
      <translation>%3: %L1 von %L2</translation>
    </message>
    <message>
      <source>%L1 boxes for %L2 stored nodes</source>
      <translation>%L1 Kästen für %L2 gespeicherte Knoten</translation>
    </message>
    <message>
      <source>%L1 more are in the Model panel</source>
      <translation>%L1 weitere stehen im Bereich Modell</translation>
    </message>
    <message>
      <source>%L1 of %L2</source>
      <translation>%L1 von %L2</translation>
    </message>
    <message>
      <source>%L1 × %L2 pixels</source>
      <translation>%L1 × %L2 Pixel</translation>
    </message>
    <message>
      <source>&amp;About netlens</source>
      <translation>Über &amp;netlens</translation>
    </message>
    <message>
      <source>&amp;Attributes</source>
      <translation>&amp;Attribute</translation>
    </message>
    <message>
      <source>&amp;Back</source>
      <translation>&amp;Zurück</translation>
    </message>
    <message>
      <source>&amp;Background</source>
      <translation>&amp;Hintergrund</translation>
    </message>
    <message>
      <source>&amp;Clear the List</source>
      <translation>&amp;Liste leeren</translation>
    </message>
    <message>
      <source>&amp;Close</source>
      <translation>S&amp;chließen</translation>
    </message>
    <message>
      <source>&amp;Colour By…</source>
      <translation>&amp;Färben nach…</translation>
    </message>
    <message>
      <source>&amp;Colours</source>
      <translation>&amp;Farben</translation>
    </message>
    <message>
      <source>&amp;Copy</source>
      <translation>&amp;Kopieren</translation>
    </message>
    <message>
      <source>&amp;Copy Name</source>
      <translation>&amp;Namen kopieren</translation>
    </message>
    <message>
      <source>&amp;Dark</source>
      <translation>&amp;Dunkel</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>&amp;Bearbeiten</translation>
    </message>
    <message>
      <source>&amp;Export…</source>
      <translation>&amp;Exportieren…</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>&amp;Datei</translation>
    </message>
    <message>
      <source>&amp;Find a Command…</source>
      <translation>&amp;Befehl suchen…</translation>
    </message>
    <message>
      <source>&amp;Find…</source>
      <translation>&amp;Suchen…</translation>
    </message>
    <message>
      <source>&amp;Fit in Window</source>
      <translation>&amp;Einpassen</translation>
    </message>
    <message>
      <source>&amp;Format</source>
      <translation>&amp;Format</translation>
    </message>
    <message>
      <source>&amp;Forward</source>
      <translation>&amp;Vorwärts</translation>
    </message>
    <message>
      <source>&amp;Full Screen</source>
      <translation>Voll&amp;bild</translation>
    </message>
    <message>
      <source>&amp;Graph</source>
      <translation>&amp;Graph</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>&amp;Hilfe</translation>
    </message>
    <message>
      <source>&amp;Infer</source>
      <translation>&amp;Ableiten</translation>
    </message>
    <message>
      <source>&amp;Infer Shapes…</source>
      <translation>&amp;Shapes ableiten…</translation>
    </message>
    <message>
      <source>&amp;Keyboard Shortcuts</source>
      <translation>&amp;Tastenkürzel</translation>
    </message>
    <message>
      <source>&amp;Later</source>
      <translation>&amp;Später</translation>
    </message>
    <message>
      <source>&amp;Left to Right</source>
      <translation>Von &amp;links nach rechts</translation>
    </message>
    <message>
      <source>&amp;Light</source>
      <translation>&amp;Hell</translation>
    </message>
    <message>
      <source>&amp;Lock Panels</source>
      <translation>Panels &amp;fixieren</translation>
    </message>
    <message>
      <source>&amp;Manual</source>
      <translation>&amp;Handbuch</translation>
    </message>
    <message>
      <source>&amp;Mouse Wheel Zooms</source>
      <translation>&amp;Mausrad zoomt</translation>
    </message>
    <message>
      <source>&amp;Names</source>
      <translation>&amp;Namen</translation>
    </message>
    <message>
      <source>&amp;Next Tab</source>
      <translation>&amp;Nächster Tab</translation>
    </message>
    <message>
      <source>&amp;Open the Sample</source>
      <translation>Beispiel ö&amp;ffnen</translation>
    </message>
    <message>
      <source>&amp;Open…</source>
      <translation>Ö&amp;ffnen…</translation>
    </message>
    <message>
      <source>&amp;Part</source>
      <translation>&amp;Bereich</translation>
    </message>
    <message>
      <source>&amp;Previous Tab</source>
      <translation>&amp;Vorheriger Tab</translation>
    </message>
    <message>
      <source>&amp;Quit</source>
      <translation>&amp;Beenden</translation>
    </message>
    <message>
      <source>&amp;Reset Panels</source>
      <translation>Panels &amp;zurücksetzen</translation>
    </message>
    <message>
      <source>&amp;Restart</source>
      <translation>&amp;Neu starten</translation>
    </message>
    <message>
      <source>&amp;Scale</source>
      <translation>&amp;Maßstab</translation>
    </message>
    <message>
      <source>&amp;Search Syntax</source>
      <translation>&amp;Suchsyntax</translation>
    </message>
    <message>
      <source>&amp;Shapes</source>
      <translation>&amp;Shapes</translation>
    </message>
    <message>
      <source>&amp;Show or Hide</source>
      <translation>&amp;Ein- oder ausblenden</translation>
    </message>
    <message>
      <source>&amp;Trace Data Flow</source>
      <translation>&amp;Datenfluss verfolgen</translation>
    </message>
    <message>
      <source>&amp;Unfold All</source>
      <translation>Alles &amp;aufklappen</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>&amp;Ansicht</translation>
    </message>
    <message>
      <source>&amp;Weights</source>
      <translation>&amp;Gewichte</translation>
    </message>
    <message>
      <source>&amp;Window</source>
      <translation>&amp;Fenster</translation>
    </message>
    <message>
      <source>(closed)</source>
      <translation>(geschlossen)</translation>
    </message>
    <message>
      <source>(unnamed)</source>
      <translation>(unbenannt)</translation>
    </message>
    <message>
      <source>--activations needs two recordings, one for each model.</source>
      <translation>--activations braucht zwei Aufzeichnungen, eine je Modell.</translation>
    </message>
    <message>
      <source>--expand takes all, none or a number of levels.</source>
      <translation>--expand erwartet all, none oder eine Anzahl von Ebenen.</translation>
    </message>
    <message>
      <source>--map takes one of: {}.</source>
      <translation>--map erwartet eines von: {}.</translation>
    </message>
    <message>
      <source>--scale takes a number above 0, up to 100.</source>
      <translation>--scale erwartet eine Zahl über 0 und bis 100.</translation>
    </message>
    <message>
      <source>--screenshot takes a name that ends in .png or .bmp.</source>
      <translation>--screenshot erwartet einen Namen, der auf .png oder .bmp endet.</translation>
    </message>
    <message>
      <source>--tolerance needs --activations.</source>
      <translation>--tolerance braucht --activations.</translation>
    </message>
    <message>
      <source>--view takes simple or stored.</source>
      <translation>--view erwartet simple oder stored.</translation>
    </message>
    <message>
      <source>A NaN or an infinity is in one run only.</source>
      <translation>Ein NaN oder ein unendlicher Wert kommt nur in einem Lauf vor.</translation>
    </message>
    <message>
      <source>A call of {} has fewer arguments than its graph, which is not shown.</source>
      <translation>Ein Aufruf von {} hat weniger Argumente als sein Graph, der deshalb nicht angezeigt wird.</translation>
    </message>
    <message>
      <source>A click shows the stored nodes.</source>
      <translation>Ein Klick zeigt die gespeicherten Knoten.</translation>
    </message>
    <message>
      <source>A constant in the function's formula.</source>
      <translation>Eine Konstante in der Formel der Funktion.</translation>
    </message>
    <message>
      <source>A further result.</source>
      <translation>Ein weiteres Ergebnis.</translation>
    </message>
    <message>
      <source>A hint on how to compute the result.</source>
      <translation>Ein Hinweis, wie das Ergebnis zu berechnen ist.</translation>
    </message>
    <message>
      <source>A model was read from this file, so it is not replaced.</source>
      <translation>Aus dieser Datei wurde ein Modell gelesen, daher wird sie nicht ersetzt.</translation>
    </message>
    <message>
      <source>A number as operand</source>
      <translation>Zahl als Operand</translation>
    </message>
    <message>
      <source>A part cannot be cut from a list of subgraphs. Take the node that holds them.</source>
      <translation>Aus einer Liste von Subgraphen lässt sich kein Teil ausschneiden. Nehmen Sie den Knoten, der sie enthält.</translation>
    </message>
    <message>
      <source>A part of the file takes {0}; the limit is {1}.</source>
      <translation>Ein Teil der Datei belegt {0}; die Grenze liegt bei {1}.</translation>
    </message>
    <message>
      <source>A part of the model that was compiled for another backend.</source>
      <translation>Ein Teil des Modells, der für ein anderes Backend kompiliert wurde.</translation>
    </message>
    <message>
      <source>A part of the tensor is not stored as the checkpoint's .metadata says.</source>
      <translation>Ein Teil des Tensors ist nicht so gespeichert, wie es die .metadata des Checkpoints angibt.</translation>
    </message>
    <message>
      <source>A profile may take up to {}.</source>
      <translation>Ein Profil darf höchstens {} groß sein.</translation>
    </message>
    <message>
      <source>A reshape that costs nothing: the next operator reads the same memory.</source>
      <translation>Ein Reshape ohne Aufwand: Der nächste Operator liest denselben Speicher.</translation>
    </message>
    <message>
      <source>A shape is not shown: it has more than {} dimensions, which is the limit.</source>
      <translation>Ein Shape wird nicht gezeigt: Er hat mehr als {} Dimensionen, und das ist die Grenze.</translation>
    </message>
    <message>
      <source>A sigmoid made of straight pieces.</source>
      <translation>Ein stückweise lineares Sigmoid.</translation>
    </message>
    <message>
      <source>A size of the weight matrix: K inputs by N outputs.</source>
      <translation>Eine Größe der Gewichtsmatrix: K Eingaben mal N Ausgaben.</translation>
    </message>
    <message>
      <source>A small number that is added to avoid dividing by zero.</source>
      <translation>Eine kleine Zahl, die addiert wird, um nicht durch null zu teilen.</translation>
    </message>
    <message>
      <source>A smooth ReLU: log(1 + exp(x)).</source>
      <translation>Eine glatte ReLU: log(1 + exp(x)).</translation>
    </message>
    <message>
      <source>A statistic of the input, kept for training.</source>
      <translation>Eine Statistik der Eingabe, für das Training aufbewahrt.</translation>
    </message>
    <message>
      <source>A tensor has a layout or an offset that ExecuTorch does not define.</source>
      <translation>Ein Tensor hat ein Layout oder einen Offset, den ExecuTorch nicht definiert.</translation>
    </message>
    <message>
      <source>A tensor has more than {} dimensions, which is the limit.</source>
      <translation>Ein Tensor überschreitet die Grenze von {} Dimensionen.</translation>
    </message>
    <message>
      <source>A tensor lies outside its arena, and is left out of the memory plan.</source>
      <translation>Ein Tensor liegt außerhalb seiner Arena und fehlt deshalb im Speicherplan.</translation>
    </message>
    <message>
      <source>A value of an unknown kind is shown as None.</source>
      <translation>Ein Wert unbekannter Art wird als None angezeigt.</translation>
    </message>
    <message>
      <source>A viewer for neural-network model files. It runs nothing from a file and never uses the network.

MIT licence. Built with Qt and Graphviz.</source>
      <translation>Ein Betrachter für Modelldateien neuronaler Netze. Er führt nichts aus einer Datei aus und greift nie auf das Netzwerk zu.

MIT-Lizenz. Erstellt mit Qt und Graphviz.</translation>
    </message>
    <message>
      <source>A {0} delegate cannot be read: {1}</source>
      <translation>Ein {0}-Delegate kann nicht gelesen werden: {1}</translation>
    </message>
    <message>
      <source>About netlens</source>
      <translation>Über netlens</translation>
    </message>
    <message>
      <source>Absolute value of each element.</source>
      <translation>Betrag jedes Elements.</translation>
    </message>
    <message>
      <source>Activation</source>
      <translation>Aktivierung</translation>
    </message>
    <message>
      <source>Activation function.</source>
      <translation>Aktivierungsfunktion.</translation>
    </message>
    <message>
      <source>Activation size</source>
      <translation>Aktivierungsgröße</translation>
    </message>
    <message>
      <source>Activations</source>
      <translation>Aktivierungen</translation>
    </message>
    <message>
      <source>Actual Si&amp;ze</source>
      <translation>&amp;Originalgröße</translation>
    </message>
    <message>
      <source>Actual Size</source>
      <translation>Originalgröße</translation>
    </message>
    <message>
      <source>Add the costliest nodes and modules by this profile.</source>
      <translation>Die laut diesem Profil aufwendigsten Knoten und Module hinzufügen.</translation>
    </message>
    <message>
      <source>Added</source>
      <translation>Hinzugefügt</translation>
    </message>
    <message>
      <source>Added after the scaling.</source>
      <translation>Wird nach der Skalierung addiert.</translation>
    </message>
    <message>
      <source>Added to the input first.</source>
      <translation>Wird zuerst zur Eingabe addiert.</translation>
    </message>
    <message>
      <source>Added to the product.</source>
      <translation>Wird zum Produkt addiert.</translation>
    </message>
    <message>
      <source>Adds a skip connection, and normalizes the sum over the last dimension.</source>
      <translation>Addiert eine Skip-Verbindung und normalisiert die Summe über die letzte Dimension.</translation>
    </message>
    <message>
      <source>Adds an item to the end of a list.</source>
      <translation>Hängt einen Eintrag an eine Liste an.</translation>
    </message>
    <message>
      <source>Adds element by element.</source>
      <translation>Addiert elementweise.</translation>
    </message>
    <message>
      <source>Adds elements at the borders.</source>
      <translation>Fügt an den Rändern Elemente hinzu.</translation>
    </message>
    <message>
      <source>Adds the embeddings of words, positions and segments, and normalizes the sum.</source>
      <translation>Addiert die Embeddings von Wörtern, Positionen und Segmenten und normalisiert die Summe.</translation>
    </message>
    <message>
      <source>Adds up the elements along dimensions.</source>
      <translation>Summiert die Elemente entlang von Dimensionen.</translation>
    </message>
    <message>
      <source>Adds, multiplies or takes the maximum, element by element.</source>
      <translation>Addiert, multipliziert oder nimmt das Maximum, Element für Element.</translation>
    </message>
    <message>
      <source>After</source>
      <translation>Danach</translation>
    </message>
    <message>
      <source>Alive at the peak</source>
      <translation>An der Spitze belegt</translation>
    </message>
    <message>
      <source>All files</source>
      <translation>Alle Dateien</translation>
    </message>
    <message>
      <source>All items</source>
      <translation>Alle Einträge</translation>
    </message>
    <message>
      <source>All models</source>
      <translation>Alle Modelle</translation>
    </message>
    <message>
      <source>All zero</source>
      <translation>Nur Nullen</translation>
    </message>
    <message>
      <source>An ELU times a constant factor.</source>
      <translation>Eine ELU mal einem konstanten Faktor.</translation>
    </message>
    <message>
      <source>An argument is missing.</source>
      <translation>Ein Argument fehlt.</translation>
    </message>
    <message>
      <source>An input's type, such as x=float32[1,3,224,224]. Implies --infer.</source>
      <translation>Der Typ einer Eingabe, etwa x=float32[1,3,224,224]. Schließt --infer ein.</translation>
    </message>
    <message>
      <source>An instruction of an unknown kind is shown without its arguments.</source>
      <translation>Eine Instruktion unbekannter Art wird ohne ihre Argumente angezeigt.</translation>
    </message>
    <message>
      <source>An operator of the source framework, run on the AI CPU.</source>
      <translation>Ein Operator des Quell-Frameworks, der auf der AI CPU läuft.</translation>
    </message>
    <message>
      <source>Another call of</source>
      <translation>Weiterer Aufruf von</translation>
    </message>
    <message>
      <source>Applies this logical operation element by element.</source>
      <translation>Wendet diese logische Operation Element für Element an.</translation>
    </message>
    <message>
      <source>Applies this logical operation to the bits of each element.</source>
      <translation>Wendet diese logische Operation auf die Bits jedes Elements an.</translation>
    </message>
    <message>
      <source>Applies this trigonometric or hyperbolic function to each element.</source>
      <translation>Wendet diese Winkel- oder Hyperbelfunktion auf jedes Element an.</translation>
    </message>
    <message>
      <source>Approximates GELU as x times the sigmoid of alpha times x.</source>
      <translation>Nähert GELU durch x mal das Sigmoid von alpha mal x an.</translation>
    </message>
    <message>
      <source>Arena</source>
      <translation>Arena</translation>
    </message>
    <message>
      <source>Arena {0} (cuda:{1})</source>
      <translation>Arena {0} (cuda:{1})</translation>
    </message>
    <message>
      <source>Arena {}</source>
      <translation>Arena {}</translation>
    </message>
    <message>
      <source>Argument types of {}</source>
      <translation>Argumenttypen von {}</translation>
    </message>
    <message>
      <source>Arguments of the unknown kind {} are shown as they are stored.</source>
      <translation>Argumente der unbekannten Art {} werden so angezeigt, wie sie gespeichert sind.</translation>
    </message>
    <message>
      <source>Arithmetic</source>
      <translation>Arithmetik</translation>
    </message>
    <message>
      <source>Arrays are nested more than {} deep, which is the limit.</source>
      <translation>Arrays sind tiefer als {} Ebenen verschachtelt; das ist die Grenze.</translation>
    </message>
    <message>
      <source>As stored</source>
      <translation>Wie gespeichert</translation>
    </message>
    <message>
      <source>As the &amp;System</source>
      <translation>Wie das &amp;System</translation>
    </message>
    <message>
      <source>Ascend graph dump</source>
      <translation>Ascend-Graph-Dump</translation>
    </message>
    <message>
      <source>Ascend offline model</source>
      <translation>Ascend-Offline-Modell</translation>
    </message>
    <message>
      <source>At most {} values can be copied; save the tensor instead.</source>
      <translation>Es lassen sich höchstens {} Werte kopieren; speichern Sie stattdessen den Tensor.</translation>
    </message>
    <message>
      <source>Attention</source>
      <translation>Attention</translation>
    </message>
    <message>
      <source>Attribute types</source>
      <translation>Attributtypen</translation>
    </message>
    <message>
      <source>Attributes</source>
      <translation>Attribute</translation>
    </message>
    <message>
      <source>Attributes of %1</source>
      <translation>Attribute von %1</translation>
    </message>
    <message>
      <source>Attributes that could not be compared in full: {}.</source>
      <translation>Attribute, die sich nicht vollständig vergleichen ließen: {}.</translation>
    </message>
    <message>
      <source>Author</source>
      <translation>Autor</translation>
    </message>
    <message>
      <source>Averages each channel over the whole image.</source>
      <translation>Mittelt jeden Kanal über das ganze Bild.</translation>
    </message>
    <message>
      <source>Averages each window.</source>
      <translation>Mittelt jedes Fenster.</translation>
    </message>
    <message>
      <source>Averages the elements along dimensions.</source>
      <translation>Mittelt die Elemente entlang von Dimensionen.</translation>
    </message>
    <message>
      <source>Averages the operands element by element.</source>
      <translation>Mittelt die Operanden Element für Element.</translation>
    </message>
    <message>
      <source>Averages windows chosen to give the output size.</source>
      <translation>Mittelt Fenster, die passend zur Ausgabegröße gewählt werden.</translation>
    </message>
    <message>
      <source>Axis</source>
      <translation>Achse</translation>
    </message>
    <message>
      <source>Backend</source>
      <translation>Backend</translation>
    </message>
    <message>
      <source>Backends</source>
      <translation>Backends</translation>
    </message>
    <message>
      <source>Batch size</source>
      <translation>Batch-Größe</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>Davor</translation>
    </message>
    <message>
      <source>Beyond float16</source>
      <translation>Jenseits von float16</translation>
    </message>
    <message>
      <source>Big-endian blocks of type {} have no defined layout, so their values are not shown.</source>
      <translation>Big-Endian-Blöcke des Typs {} haben keinen festgelegten Aufbau, daher werden ihre Werte nicht angezeigt.</translation>
    </message>
    <message>
      <source>Bits</source>
      <translation>Bits</translation>
    </message>
    <message>
      <source>Bits per weight</source>
      <translation>Bits pro Gewicht</translation>
    </message>
    <message>
      <source>Bookkeeping</source>
      <translation>Hilfsoperation</translation>
    </message>
    <message>
      <source>Buffer or constant</source>
      <translation>Buffer oder Konstante</translation>
    </message>
    <message>
      <source>Buffers</source>
      <translation>Buffer</translation>
    </message>
    <message>
      <source>By type</source>
      <translation>Nach Typ</translation>
    </message>
    <message>
      <source>Bytecode</source>
      <translation>Bytecode</translation>
    </message>
    <message>
      <source>Bytecode version</source>
      <translation>Bytecode-Version</translation>
    </message>
    <message>
      <source>Bytes</source>
      <translation>Bytes</translation>
    </message>
    <message>
      <source>CSV tables (*.csv)</source>
      <translation>CSV-Tabellen (*.csv)</translation>
    </message>
    <message>
      <source>Calculates with sizes or other plain numbers.</source>
      <translation>Rechnet mit Größen oder anderen einfachen Zahlen.</translation>
    </message>
    <message>
      <source>Calibrated range</source>
      <translation>Kalibrierter Bereich</translation>
    </message>
    <message>
      <source>Calls</source>
      <translation>Aufrufe</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>Abbrechen</translation>
    </message>
    <message>
      <source>Cancelled.</source>
      <translation>Abgebrochen.</translation>
    </message>
    <message>
      <source>Carries a value into a loop, out of it, or on to its next turn.</source>
      <translation>Trägt einen Wert in eine Schleife, aus ihr heraus oder in ihren nächsten Durchlauf.</translation>
    </message>
    <message>
      <source>Category</source>
      <translation>Kategorie</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>Änderung</translation>
    </message>
    <message>
      <source>Changed</source>
      <translation>Geändert</translation>
    </message>
    <message>
      <source>Changed buffers</source>
      <translation>Geänderte Buffer</translation>
    </message>
    <message>
      <source>Changed inputs</source>
      <translation>Geänderte Eingaben</translation>
    </message>
    <message>
      <source>Changed parameters</source>
      <translation>Geänderte Parameter</translation>
    </message>
    <message>
      <source>Changes an attribute of an object.</source>
      <translation>Ändert ein Attribut eines Objekts.</translation>
    </message>
    <message>
      <source>Changes the element type, which quantizes or dequantizes.</source>
      <translation>Ändert den Elementtyp und quantisiert oder dequantisiert dabei.</translation>
    </message>
    <message>
      <source>Changes the sign of each element.</source>
      <translation>Kehrt das Vorzeichen jedes Elements um.</translation>
    </message>
    <message>
      <source>Check all</source>
      <translation>Alle prüfen</translation>
    </message>
    <message>
      <source>Checks a condition at run time.</source>
      <translation>Prüft zur Laufzeit eine Bedingung.</translation>
    </message>
    <message>
      <source>Chip</source>
      <translation>Chip</translation>
    </message>
    <message>
      <source>Choose a file…</source>
      <translation>Datei wählen…</translation>
    </message>
    <message>
      <source>Chooses among the variants of the operation.</source>
      <translation>Wählt unter den Varianten der Operation.</translation>
    </message>
    <message>
      <source>Class</source>
      <translation>Klasse</translation>
    </message>
    <message>
      <source>Clears memory that another operator adds into.</source>
      <translation>Leert Speicher, in den ein anderer Operator akkumuliert.</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>Schließen</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>Code</translation>
    </message>
    <message>
      <source>Code outside the graph</source>
      <translation>Code außerhalb des Graphen</translation>
    </message>
    <message>
      <source>Colour by</source>
      <translation>Färben nach</translation>
    </message>
    <message>
      <source>Colour by a profiler's times, or by your own numbers from a CSV or JSON file</source>
      <translation>Nach den Zeiten eines Profilers oder nach eigenen Zahlen aus einer CSV- oder JSON-Datei färben</translation>
    </message>
    <message>
      <source>Colour by: %1</source>
      <translation>Färben nach: %1</translation>
    </message>
    <message>
      <source>Column</source>
      <translation>Spalte</translation>
    </message>
    <message>
      <source>Column %1</source>
      <translation>Spalte %1</translation>
    </message>
    <message>
      <source>Column of the profile</source>
      <translation>Spalte des Profils</translation>
    </message>
    <message>
      <source>Column spread</source>
      <translation>Spaltenspreizung</translation>
    </message>
    <message>
      <source>Columns</source>
      <translation>Spalten</translation>
    </message>
    <message>
      <source>Combines the elements along some axes.</source>
      <translation>Fasst die Elemente entlang einiger Achsen zusammen.</translation>
    </message>
    <message>
      <source>Command</source>
      <translation>Befehl</translation>
    </message>
    <message>
      <source>Command line</source>
      <translation>Befehlszeile</translation>
    </message>
    <message>
      <source>Commands</source>
      <translation>Befehle</translation>
    </message>
    <message>
      <source>Compare &amp;With…</source>
      <translation>&amp;Vergleichen mit…</translation>
    </message>
    <message>
      <source>Compare With</source>
      <translation>Vergleichen mit</translation>
    </message>
    <message>
      <source>Compare a recording of each model, and find the first divergence.</source>
      <translation>Je eine Aufzeichnung beider Modelle vergleichen und die erste Abweichung finden.</translation>
    </message>
    <message>
      <source>Compare the stored nodes, whatever the formats and exporters.</source>
      <translation>Die gespeicherten Knoten vergleichen, unabhängig von Format und Exporter.</translation>
    </message>
    <message>
      <source>Compare two models.</source>
      <translation>Zwei Modelle vergleichen.</translation>
    </message>
    <message>
      <source>Compare what the graphs compute, even if one exporter wrote both.</source>
      <translation>Vergleichen, was die Graphen berechnen, auch wenn beide vom selben Exporter stammen.</translation>
    </message>
    <message>
      <source>Compared at the sizes {}.</source>
      <translation>Verglichen bei den Größen {}.</translation>
    </message>
    <message>
      <source>Compares element by element.</source>
      <translation>Vergleicht elementweise.</translation>
    </message>
    <message>
      <source>Comparing</source>
      <translation>Wird verglichen</translation>
    </message>
    <message>
      <source>Compiled code</source>
      <translation>Kompilierter Code</translation>
    </message>
    <message>
      <source>Compiled data</source>
      <translation>Kompilierte Daten</translation>
    </message>
    <message>
      <source>Compiled files</source>
      <translation>Kompilierte Dateien</translation>
    </message>
    <message>
      <source>Compiled size</source>
      <translation>Kompilierte Größe</translation>
    </message>
    <message>
      <source>Compiler version</source>
      <translation>Compiler-Version</translation>
    </message>
    <message>
      <source>Component {} is not shown: its folder has no safetensors weights.</source>
      <translation>Die Komponente {} wird nicht angezeigt: Ihr Ordner enthält keine safetensors-Gewichte.</translation>
    </message>
    <message>
      <source>Constant methods</source>
      <translation>Konstante Methoden</translation>
    </message>
    <message>
      <source>Constant weight</source>
      <translation>Konstantes Gewicht</translation>
    </message>
    <message>
      <source>Constants</source>
      <translation>Konstanten</translation>
    </message>
    <message>
      <source>Consumer</source>
      <translation>Verwender</translation>
    </message>
    <message>
      <source>Consumers</source>
      <translation>Verwendet von</translation>
    </message>
    <message>
      <source>Content</source>
      <translation>Inhalt</translation>
    </message>
    <message>
      <source>Contents</source>
      <translation>Inhalt</translation>
    </message>
    <message>
      <source>Context binary</source>
      <translation>Kontext-Binary</translation>
    </message>
    <message>
      <source>Continues at another instruction if the condition is false.</source>
      <translation>Springt zu einer anderen Instruktion, wenn die Bedingung falsch ist.</translation>
    </message>
    <message>
      <source>Control edge</source>
      <translation>Kontrollkante</translation>
    </message>
    <message>
      <source>Control flow</source>
      <translation>Kontrollfluss</translation>
    </message>
    <message>
      <source>Conversions</source>
      <translation>Umwandlungen</translation>
    </message>
    <message>
      <source>Converts between memory layouts.</source>
      <translation>Wandelt zwischen Speicherlayouts um.</translation>
    </message>
    <message>
      <source>Converts between plain numbers and tensors of one element.</source>
      <translation>Wandelt zwischen einfachen Zahlen und Tensoren mit einem Element um.</translation>
    </message>
    <message>
      <source>Converts to another data type.</source>
      <translation>Wandelt in einen anderen Datentyp um.</translation>
    </message>
    <message>
      <source>Converts to another element type, device or memory order.</source>
      <translation>Wechselt Elementtyp, Gerät oder Speicherlayout.</translation>
    </message>
    <message>
      <source>Convolution block</source>
      <translation>Faltungsblock</translation>
    </message>
    <message>
      <source>Convolution followed by ReLU.</source>
      <translation>Faltung, gefolgt von ReLU.</translation>
    </message>
    <message>
      <source>Convolution followed by an activation function.</source>
      <translation>Faltung mit anschließender Aktivierungsfunktion.</translation>
    </message>
    <message>
      <source>Convolution of quantized tensors.</source>
      <translation>Faltung quantisierter Tensoren.</translation>
    </message>
    <message>
      <source>Convolves each channel with a filter of its own.</source>
      <translation>Faltet jeden Kanal mit einem eigenen Filter.</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>Kopieren</translation>
    </message>
    <message>
      <source>Copy &amp;All</source>
      <translation>&amp;Alles kopieren</translation>
    </message>
    <message>
      <source>Copy &amp;Name</source>
      <translation>&amp;Namen kopieren</translation>
    </message>
    <message>
      <source>Copy as &amp;Image</source>
      <translation>Als &amp;Bild kopieren</translation>
    </message>
    <message>
      <source>Copy file and line</source>
      <translation>Datei und Zeile kopieren</translation>
    </message>
    <message>
      <source>Copy the selected values</source>
      <translation>Die ausgewählten Werte kopieren</translation>
    </message>
    <message>
      <source>Cosine</source>
      <translation>Kosinus</translation>
    </message>
    <message>
      <source>Cosine of each element.</source>
      <translation>Kosinus jedes Elements.</translation>
    </message>
    <message>
      <source>Cost</source>
      <translation>Aufwand</translation>
    </message>
    <message>
      <source>Cost of the part that is shown</source>
      <translation>Aufwand des gezeigten Teils</translation>
    </message>
    <message>
      <source>Costliest modules</source>
      <translation>Aufwendigste Module</translation>
    </message>
    <message>
      <source>Costliest nodes</source>
      <translation>Aufwendigste Knoten</translation>
    </message>
    <message>
      <source>Costs</source>
      <translation>Aufwand</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>Anzahl</translation>
    </message>
    <message>
      <source>Counts a tensor's elements.</source>
      <translation>Zählt die Elemente eines Tensors.</translation>
    </message>
    <message>
      <source>Counts the items of a list, or a tensor's first dimension.</source>
      <translation>Zählt die Einträge einer Liste oder die erste Dimension eines Tensors.</translation>
    </message>
    <message>
      <source>Counts the tensors in a list.</source>
      <translation>Zählt die Tensoren einer Liste.</translation>
    </message>
    <message>
      <source>Crops, converts and normalizes an image in hardware.</source>
      <translation>Beschneidet, konvertiert und normalisiert ein Bild in Hardware.</translation>
    </message>
    <message>
      <source>Custom objects</source>
      <translation>Eigene Objekte</translation>
    </message>
    <message>
      <source>Cuts a tensor into pieces along a dimension.</source>
      <translation>Zerlegt einen Tensor entlang einer Dimension in Stücke.</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>Dunkel</translation>
    </message>
    <message>
      <source>Data type</source>
      <translation>Datentyp</translation>
    </message>
    <message>
      <source>Dead channels</source>
      <translation>Tote Kanäle</translation>
    </message>
    <message>
      <source>Declared inputs</source>
      <translation>Deklarierte Eingaben</translation>
    </message>
    <message>
      <source>Declared outputs</source>
      <translation>Deklarierte Ausgaben</translation>
    </message>
    <message>
      <source>Default</source>
      <translation>Standardwert</translation>
    </message>
    <message>
      <source>Delegate</source>
      <translation>Delegate</translation>
    </message>
    <message>
      <source>Delegation</source>
      <translation>Delegierung</translation>
    </message>
    <message>
      <source>Depth %1</source>
      <translation>Tiefe %1</translation>
    </message>
    <message>
      <source>Dequantized</source>
      <translation>Dequantisiert</translation>
    </message>
    <message>
      <source>Describe a model.</source>
      <translation>Ein Modell beschreiben.</translation>
    </message>
    <message>
      <source>Description</source>
      <translation>Beschreibung</translation>
    </message>
    <message>
      <source>Device</source>
      <translation>Gerät</translation>
    </message>
    <message>
      <source>Dialect</source>
      <translation>Dialekt</translation>
    </message>
    <message>
      <source>Difference</source>
      <translation>Unterschied</translation>
    </message>
    <message>
      <source>Differences</source>
      <translation>Unterschiede</translation>
    </message>
    <message>
      <source>Dilation</source>
      <translation>Dilatation</translation>
    </message>
    <message>
      <source>Discrete Fourier transform along a dimension.</source>
      <translation>Diskrete Fourier-Transformation entlang einer Dimension.</translation>
    </message>
    <message>
      <source>Divides and rounds down.</source>
      <translation>Dividiert und rundet ab.</translation>
    </message>
    <message>
      <source>Divides by the norm along a dimension.</source>
      <translation>Teilt durch die Norm entlang einer Dimension.</translation>
    </message>
    <message>
      <source>Divides by the root mean square of the last dimensions, then scales.</source>
      <translation>Teilt durch das quadratische Mittel der letzten Dimensionen und skaliert dann.</translation>
    </message>
    <message>
      <source>Divides each element by a power of the summed squares in the neighbouring channels.</source>
      <translation>Teilt jedes Element durch eine Potenz der Quadratsumme in den benachbarten Kanälen.</translation>
    </message>
    <message>
      <source>Divides element by element.</source>
      <translation>Dividiert elementweise.</translation>
    </message>
    <message>
      <source>Divides the sum in place of the window's size.</source>
      <translation>Teilt die Summe anstelle der Fenstergröße.</translation>
    </message>
    <message>
      <source>Documentation at %1</source>
      <translation>Dokumentation auf %1</translation>
    </message>
    <message>
      <source>Domain</source>
      <translation>Domain</translation>
    </message>
    <message>
      <source>Draw one measure of the weights by layer and kind: {}.</source>
      <translation>Eine Kennzahl der Gewichte nach Layer und Art zeichnen: {}.</translation>
    </message>
    <message>
      <source>Draw the model as its author would, or each node as it is stored.</source>
      <translation>Das Modell so zeichnen, wie es sein Autor täte, oder jeden Knoten so, wie er gespeichert ist.</translation>
    </message>
    <message>
      <source>Drop model files here</source>
      <translation>Modelldateien hier ablegen</translation>
    </message>
    <message>
      <source>Dropout</source>
      <translation>Dropout</translation>
    </message>
    <message>
      <source>Effect tokens</source>
      <translation>Effekt-Token</translation>
    </message>
    <message>
      <source>Elements</source>
      <translation>Elemente</translation>
    </message>
    <message>
      <source>Elements of type “{}” cannot be read as numbers.</source>
      <translation>Elemente vom Typ „{}“ lassen sich nicht als Zahlen lesen.</translation>
    </message>
    <message>
      <source>Embedding</source>
      <translation>Embedding</translation>
    </message>
    <message>
      <source>End at these values, instead of the model's outputs.</source>
      <translation>Bei diesen Werten enden statt bei den Ausgaben des Modells.</translation>
    </message>
    <message>
      <source>Engine</source>
      <translation>Engine</translation>
    </message>
    <message>
      <source>Error after</source>
      <translation>Fehler danach</translation>
    </message>
    <message>
      <source>Error before</source>
      <translation>Fehler davor</translation>
    </message>
    <message>
      <source>Error between runs</source>
      <translation>Fehler zwischen Läufen</translation>
    </message>
    <message>
      <source>Error in order of execution</source>
      <translation>Fehler in Ausführungsreihenfolge</translation>
    </message>
    <message>
      <source>Estimated</source>
      <translation>Geschätzt</translation>
    </message>
    <message>
      <source>Estimated from lifetimes, since the file has no plan. Alive at the peak:</source>
      <translation>Aus Lebensdauern geschätzt, da die Datei keinen Plan hat. An der Spitze belegt:</translation>
    </message>
    <message>
      <source>Estimated peak: {}</source>
      <translation>Geschätzte Spitze: {}</translation>
    </message>
    <message>
      <source>Example inputs</source>
      <translation>Beispieleingaben</translation>
    </message>
    <message>
      <source>ExecuTorch bundled program</source>
      <translation>Gebündeltes ExecuTorch-Programm</translation>
    </message>
    <message>
      <source>ExecuTorch data</source>
      <translation>ExecuTorch-Daten</translation>
    </message>
    <message>
      <source>ExecuTorch program</source>
      <translation>ExecuTorch-Programm</translation>
    </message>
    <message>
      <source>Execution steps</source>
      <translation>Ausführungsschritte</translation>
    </message>
    <message>
      <source>Expected outputs</source>
      <translation>Erwartete Ausgaben</translation>
    </message>
    <message>
      <source>Exponential of each element.</source>
      <translation>Exponentialfunktion jedes Elements.</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>Exportieren</translation>
    </message>
    <message>
      <source>Export as &amp;SVG…</source>
      <translation>Als &amp;SVG exportieren…</translation>
    </message>
    <message>
      <source>Exporting</source>
      <translation>Wird exportiert</translation>
    </message>
    <message>
      <source>Expression</source>
      <translation>Ausdruck</translation>
    </message>
    <message>
      <source>External modules</source>
      <translation>Externe Module</translation>
    </message>
    <message>
      <source>External weights</source>
      <translation>Externe Gewichte</translation>
    </message>
    <message>
      <source>External weights are missing, since no .ptd file beside the program holds them ({0} in all): {1}</source>
      <translation>Externe Gewichte fehlen, da keine .ptd-Datei neben dem Programm sie enthält (insgesamt {0}): {1}</translation>
    </message>
    <message>
      <source>Extra files</source>
      <translation>Zusätzliche Dateien</translation>
    </message>
    <message>
      <source>Extra size at the end of each axis of the result.</source>
      <translation>Zusätzliche Größe am Ende jeder Achse des Ergebnisses.</translation>
    </message>
    <message>
      <source>FLOPs</source>
      <translation>FLOPs</translation>
    </message>
    <message>
      <source>Files</source>
      <translation>Dateien</translation>
    </message>
    <message>
      <source>Filter by name, type or shape</source>
      <translation>Nach Name, Typ oder Shape filtern</translation>
    </message>
    <message>
      <source>Find &amp;Next</source>
      <translation>&amp;Weitersuchen</translation>
    </message>
    <message>
      <source>Find &amp;Previous</source>
      <translation>&amp;Rückwärts suchen</translation>
    </message>
    <message>
      <source>Find this line's nodes</source>
      <translation>Knoten dieser Zeile suchen</translation>
    </message>
    <message>
      <source>Finite</source>
      <translation>Endlich</translation>
    </message>
    <message>
      <source>First NaN</source>
      <translation>Erstes NaN</translation>
    </message>
    <message>
      <source>First divergence: {}.</source>
      <translation>Erste Abweichung: {}.</translation>
    </message>
    <message>
      <source>First items</source>
      <translation>Erste Einträge</translation>
    </message>
    <message>
      <source>First values</source>
      <translation>Erste Werte</translation>
    </message>
    <message>
      <source>Fixed sizes</source>
      <translation>Feste Größen</translation>
    </message>
    <message>
      <source>Float islands</source>
      <translation>Float-Inseln</translation>
    </message>
    <message>
      <source>Fold &amp;All</source>
      <translation>Alles zu&amp;klappen</translation>
    </message>
    <message>
      <source>Fold or Unfold &amp;Group</source>
      <translation>&amp;Gruppe zu- oder aufklappen</translation>
    </message>
    <message>
      <source>Fold or unfold</source>
      <translation>Zu- oder aufklappen</translation>
    </message>
    <message>
      <source>Fold to an &amp;Overview</source>
      <translation>Zur Ü&amp;bersicht zuklappen</translation>
    </message>
    <message>
      <source>Following the model's code takes more than {} steps, which is the limit.</source>
      <translation>Das Nachvollziehen des Modellcodes überschreitet die Grenze von {} Schritten.</translation>
    </message>
    <message>
      <source>For each dimension of the result, the input's that it is.</source>
      <translation>Für jede Dimension der Ausgabe die entsprechende der Eingabe.</translation>
    </message>
    <message>
      <source>Format</source>
      <translation>Format</translation>
    </message>
    <message>
      <source>Format version</source>
      <translation>Formatversion</translation>
    </message>
    <message>
      <source>Fourier transform of each window of a signal.</source>
      <translation>Fourier-Transformation jedes Fensters eines Signals.</translation>
    </message>
    <message>
      <source>From %1 (faint) to %2 (strong)</source>
      <translation>Von %1 (blass) bis %2 (kräftig)</translation>
    </message>
    <message>
      <source>From {0} in {1}</source>
      <translation>Von {0} in {1}</translation>
    </message>
    <message>
      <source>From {}</source>
      <translation>Von {}</translation>
    </message>
    <message>
      <source>Fully connected layer followed by ReLU.</source>
      <translation>Fully-Connected-Layer, gefolgt von ReLU.</translation>
    </message>
    <message>
      <source>Fully connected layer: the input times the transposed weight, plus the bias.</source>
      <translation>Fully-Connected-Layer: Eingabe mal transponierte Gewichtsmatrix plus Bias.</translation>
    </message>
    <message>
      <source>Function</source>
      <translation>Funktion</translation>
    </message>
    <message>
      <source>Further warnings: {}</source>
      <translation>Weitere Warnungen: {}</translation>
    </message>
    <message>
      <source>Fused activation</source>
      <translation>Fusionierte Aktivierung</translation>
    </message>
    <message>
      <source>Fused from</source>
      <translation>Fusioniert aus</translation>
    </message>
    <message>
      <source>Fusion pass</source>
      <translation>Fusion-Pass</translation>
    </message>
    <message>
      <source>Fusions</source>
      <translation>Fusionen</translation>
    </message>
    <message>
      <source>GGUF version {}</source>
      <translation>GGUF-Version {}</translation>
    </message>
    <message>
      <source>GGUF version {}, big-endian</source>
      <translation>GGUF-Version {}, Big-Endian</translation>
    </message>
    <message>
      <source>Gated recurrent unit: a recurrent layer with reset and update gates.</source>
      <translation>Gated Recurrent Unit: ein rekurrenter Layer mit Reset- und Update-Gate.</translation>
    </message>
    <message>
      <source>Give -o and a name that ends in .svg, .png, .pdf, .dot or .json.</source>
      <translation>Geben Sie -o und einen Namen an, der auf .svg, .png, .pdf, .dot oder .json endet.</translation>
    </message>
    <message>
      <source>Give -o and the name of the file to write.</source>
      <translation>Geben Sie -o und den Namen der zu schreibenden Datei an.</translation>
    </message>
    <message>
      <source>Give each input's type, such as float32[1,3,224,224]. A size may be a name, a formula or “?”. For an input that is not a tensor, give a number, true, false or none.</source>
      <translation>Geben Sie den Typ jeder Eingabe an, etwa float32[1,3,224,224]. Eine Größe darf ein Name, eine Formel oder „?“ sein. Für eine Eingabe, die kein Tensor ist, geben Sie eine Zahl, true, false oder none an.</translation>
    </message>
    <message>
      <source>Give either --group, or --from and --to.</source>
      <translation>Geben Sie entweder --group oder --from und --to an.</translation>
    </message>
    <message>
      <source>Give only one of --dequantize, --real and --imaginary.</source>
      <translation>Geben Sie nur eine der Optionen --dequantize, --real und --imaginary an.</translation>
    </message>
    <message>
      <source>Give only one of --lifted and --stored.</source>
      <translation>Geben Sie nur eine der Optionen --lifted und --stored an.</translation>
    </message>
    <message>
      <source>Give only one of --map and --json.</source>
      <translation>Geben Sie nur eines von --map und --json an.</translation>
    </message>
    <message>
      <source>Gives -1, 0 or 1 by the sign of each element.</source>
      <translation>Ergibt -1, 0 oder 1 nach dem Vorzeichen jedes Elements.</translation>
    </message>
    <message>
      <source>Gives 1 for the largest element along a dimension, and 0 for the others.</source>
      <translation>Ergibt 1 für das größte Element entlang einer Dimension und 0 für die übrigen.</translation>
    </message>
    <message>
      <source>Gives a value that is stored in the model.</source>
      <translation>Liefert einen im Modell gespeicherten Wert.</translation>
    </message>
    <message>
      <source>Gives indices</source>
      <translation>Liefert Indizes</translation>
    </message>
    <message>
      <source>Gives the index of the largest element.</source>
      <translation>Liefert den Index des größten Elements.</translation>
    </message>
    <message>
      <source>Gives the index of the smallest element.</source>
      <translation>Liefert den Index des kleinsten Elements.</translation>
    </message>
    <message>
      <source>Gives the indices of the elements that are not zero.</source>
      <translation>Liefert die Indizes der Elemente, die nicht null sind.</translation>
    </message>
    <message>
      <source>Gives the k largest or smallest elements and their indices.</source>
      <translation>Liefert die k größten oder kleinsten Elemente und ihre Indizes.</translation>
    </message>
    <message>
      <source>Go to First Di&amp;vergence</source>
      <translation>Zur ersten Ab&amp;weichung</translation>
    </message>
    <message>
      <source>Go to First Divergence</source>
      <translation>Zur ersten Abweichung</translation>
    </message>
    <message>
      <source>Go to First NaN</source>
      <translation>Zum ersten NaN</translation>
    </message>
    <message>
      <source>Go to a producer or a consumer</source>
      <translation>Zum Erzeuger oder Verwender gehen</translation>
    </message>
    <message>
      <source>Go to the &amp;Graph</source>
      <translation>Zum &amp;Graphen</translation>
    </message>
    <message>
      <source>Go to the box beside</source>
      <translation>Zum Kasten daneben gehen</translation>
    </message>
    <message>
      <source>Go to the group around</source>
      <translation>Zur umgebenden Gruppe gehen</translation>
    </message>
    <message>
      <source>Goes into the softmax together with the scores.</source>
      <translation>Geht zusammen mit den Scores in die Softmax ein.</translation>
    </message>
    <message>
      <source>Gradients of inputs</source>
      <translation>Gradienten der Eingaben</translation>
    </message>
    <message>
      <source>Gradients of parameters</source>
      <translation>Gradienten der Parameter</translation>
    </message>
    <message>
      <source>Graph</source>
      <translation>Graph</translation>
    </message>
    <message>
      <source>Graph attributes</source>
      <translation>Attribute des Graphen</translation>
    </message>
    <message>
      <source>Graph input</source>
      <translation>Graph-Eingabe</translation>
    </message>
    <message>
      <source>Graph output</source>
      <translation>Graph-Ausgabe</translation>
    </message>
    <message>
      <source>Graph {}</source>
      <translation>Graph {}</translation>
    </message>
    <message>
      <source>Graphs</source>
      <translation>Graphen</translation>
    </message>
    <message>
      <source>Graphviz DOT</source>
      <translation>Graphviz DOT</translation>
    </message>
    <message>
      <source>Green is within the tolerance.</source>
      <translation>Grün liegt innerhalb der Toleranz.</translation>
    </message>
    <message>
      <source>Grouped</source>
      <translation>Gruppiert</translation>
    </message>
    <message>
      <source>Groups</source>
      <translation>Gruppen</translation>
    </message>
    <message>
      <source>Guards</source>
      <translation>Guards</translation>
    </message>
    <message>
      <source>Guessed edge</source>
      <translation>Vermutete Kante</translation>
    </message>
    <message>
      <source>Guessed edge: the file does not say that it is there.</source>
      <translation>Vermutete Kante: Die Datei gibt sie nicht an.</translation>
    </message>
    <message>
      <source>Hands a value over as an output of the model.</source>
      <translation>Übergibt einen Wert als Ausgabe des Modells.</translation>
    </message>
    <message>
      <source>Health</source>
      <translation>Zustand</translation>
    </message>
    <message>
      <source>Heat map</source>
      <translation>Heatmap</translation>
    </message>
    <message>
      <source>HiAI offline model</source>
      <translation>HiAI-Offline-Modell</translation>
    </message>
    <message>
      <source>Highest bar: %1</source>
      <translation>Höchster Balken: %1</translation>
    </message>
    <message>
      <source>Histogram</source>
      <translation>Histogramm</translation>
    </message>
    <message>
      <source>How a new element is combined with the one that is there.</source>
      <translation>Wie ein neues Element mit dem vorhandenen verknüpft wird.</translation>
    </message>
    <message>
      <source>How far back a position sees.</source>
      <translation>Wie weit eine Position zurückblickt.</translation>
    </message>
    <message>
      <source>How far the window moves at each step.</source>
      <translation>Wie weit das Fenster bei jedem Schritt wandert.</translation>
    </message>
    <message>
      <source>How it rounds.</source>
      <translation>Wie gerundet wird.</translation>
    </message>
    <message>
      <source>How many elements are added at the borders.</source>
      <translation>Wie viele Elemente an den Rändern hinzukommen.</translation>
    </message>
    <message>
      <source>How many elements are added: at the start of each axis, then at the end of each.</source>
      <translation>Wie viele Elemente hinzukommen: am Anfang jeder Achse, dann am Ende jeder Achse.</translation>
    </message>
    <message>
      <source>How many features of a head are rotated; 0 means all.</source>
      <translation>Wie viele Merkmale eines Kopfes gedreht werden; 0 heißt alle.</translation>
    </message>
    <message>
      <source>How many of the inputs are sliced.</source>
      <translation>Wie viele der Eingaben zerlegt werden.</translation>
    </message>
    <message>
      <source>How many to keep.</source>
      <translation>Wie viele behalten werden.</translation>
    </message>
    <message>
      <source>How often it repeats along each dimension.</source>
      <translation>Wie oft entlang jeder Dimension wiederholt wird.</translation>
    </message>
    <message>
      <source>How positions in the result map to positions in the input.</source>
      <translation>Wie Positionen im Ergebnis auf Positionen in der Eingabe abgebildet werden.</translation>
    </message>
    <message>
      <source>How the coordinates of a box are given.</source>
      <translation>Wie die Koordinaten einer Box angegeben sind.</translation>
    </message>
    <message>
      <source>How values between the elements are worked out.</source>
      <translation>Wie Werte zwischen den Elementen berechnet werden.</translation>
    </message>
    <message>
      <source>IR version</source>
      <translation>IR-Version</translation>
    </message>
    <message>
      <source>Images seen</source>
      <translation>Gesehene Bilder</translation>
    </message>
    <message>
      <source>Imaginary part</source>
      <translation>Imaginärteil</translation>
    </message>
    <message>
      <source>In the graph</source>
      <translation>Im Graphen</translation>
    </message>
    <message>
      <source>In the profile, but not on the graph</source>
      <translation>Im Profil, aber nicht im Graphen</translation>
    </message>
    <message>
      <source>Index</source>
      <translation>Index</translation>
    </message>
    <message>
      <source>Index along dimension %1</source>
      <translation>Index entlang Dimension %1</translation>
    </message>
    <message>
      <source>Infer Shapes</source>
      <translation>Shapes ableiten</translation>
    </message>
    <message>
      <source>Inferring shapes</source>
      <translation>Shapes werden abgeleitet</translation>
    </message>
    <message>
      <source>Infinity</source>
      <translation>Unendlich</translation>
    </message>
    <message>
      <source>Initializer</source>
      <translation>Initialisierer</translation>
    </message>
    <message>
      <source>Input</source>
      <translation>Eingabe</translation>
    </message>
    <message>
      <source>Input or state</source>
      <translation>Eingabe oder Zustand</translation>
    </message>
    <message>
      <source>Input structure</source>
      <translation>Eingabestruktur</translation>
    </message>
    <message>
      <source>Input type</source>
      <translation>Eingabetyp</translation>
    </message>
    <message>
      <source>Inputs</source>
      <translation>Eingaben</translation>
    </message>
    <message>
      <source>Inserts a dimension of size 1.</source>
      <translation>Fügt eine Dimension der Größe 1 ein.</translation>
    </message>
    <message>
      <source>Instruction</source>
      <translation>Instruktion</translation>
    </message>
    <message>
      <source>Instruction %1</source>
      <translation>Instruktion %1</translation>
    </message>
    <message>
      <source>Interleaves groups of channels.</source>
      <translation>Verschränkt Gruppen von Kanälen.</translation>
    </message>
    <message>
      <source>Internals</source>
      <translation>Interna</translation>
    </message>
    <message>
      <source>It cannot be told whether the models are the same.</source>
      <translation>Es lässt sich nicht feststellen, ob die Modelle gleich sind.</translation>
    </message>
    <message>
      <source>It is not clear which file belongs here. None is used until you choose one.</source>
      <translation>Es ist nicht klar, welche Datei hierher gehört. Bis Sie eine wählen, wird keine verwendet.</translation>
    </message>
    <message>
      <source>It is not file {0} of {1} of a split model.</source>
      <translation>Sie ist nicht Datei {0} von {1} eines aufgeteilten Modells.</translation>
    </message>
    <message>
      <source>It is not in the model's folder.</source>
      <translation>Sie liegt nicht im Ordner des Modells.</translation>
    </message>
    <message>
      <source>It is not known how much the layer {} stores, so the weights from there on are not shown.</source>
      <translation>Es ist nicht bekannt, wie viel die Schicht {} speichert; die Gewichte ab dort werden daher nicht gezeigt.</translation>
    </message>
    <message>
      <source>It is not known which elements of the two weights correspond.</source>
      <translation>Es ist nicht bekannt, welche Elemente der beiden Gewichte einander entsprechen.</translation>
    </message>
    <message>
      <source>It is not stored as the checkpoint's .metadata says.</source>
      <translation>Es ist nicht so gespeichert, wie es die .metadata des Checkpoints angibt.</translation>
    </message>
    <message>
      <source>Its dotted edges are guessed: the file does not say that they are there.</source>
      <translation>Seine gepunkteten Kanten sind vermutet: Die Datei gibt sie nicht an.</translation>
    </message>
    <message>
      <source>Its edges are guessed.</source>
      <translation>Seine Kanten sind vermutet.</translation>
    </message>
    <message>
      <source>Its edges are guessed: the file does not say which values it reads and which it writes.</source>
      <translation>Seine Kanten sind vermutet: Die Datei gibt nicht an, welche Werte er liest und welche er schreibt.</translation>
    </message>
    <message>
      <source>Its sizes depend on values that netlens cannot work out from the file.</source>
      <translation>Die Größen hängen von Werten ab, die netlens aus der Datei nicht ermitteln kann.</translation>
    </message>
    <message>
      <source>Its sizes depend on which branch runs, or on the number of rounds.</source>
      <translation>Die Größen hängen davon ab, welcher Zweig läuft, oder von der Zahl der Durchläufe.</translation>
    </message>
    <message>
      <source>JSON geometry</source>
      <translation>JSON-Geometrie</translation>
    </message>
    <message>
      <source>Joins tensors along a new dimension.</source>
      <translation>Stapelt Tensoren entlang einer neuen Dimension.</translation>
    </message>
    <message>
      <source>Joins tensors along an existing dimension.</source>
      <translation>Verkettet Tensoren entlang einer vorhandenen Dimension.</translation>
    </message>
    <message>
      <source>Keeps one triangle of each matrix, and zeroes the rest.</source>
      <translation>Behält ein Dreieck jeder Matrix und setzt den Rest auf null.</translation>
    </message>
    <message>
      <source>Keeps positive elements and bends negative ones exponentially toward -alpha.</source>
      <translation>Behält positive Elemente und nähert negative exponentiell an -alpha an.</translation>
    </message>
    <message>
      <source>Keeps the best boxes, and drops those that overlap a better one.</source>
      <translation>Behält die besten Boxen und verwirft solche, die eine bessere überlappen.</translation>
    </message>
    <message>
      <source>Keras weights, or other HDF5 data</source>
      <translation>Keras-Gewichte oder andere HDF5-Daten</translation>
    </message>
    <message>
      <source>Kernel</source>
      <translation>Kernel</translation>
    </message>
    <message>
      <source>Kernel size</source>
      <translation>Kernelgröße</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>Schlüssel</translation>
    </message>
    <message>
      <source>Keyboard Shortcuts</source>
      <translation>Tastenkürzel</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>Tasten</translation>
    </message>
    <message>
      <source>Labels</source>
      <translation>Labels</translation>
    </message>
    <message>
      <source>Lan&amp;guage</source>
      <translation>S&amp;prache / Language</translation>
    </message>
    <message>
      <source>Largest difference</source>
      <translation>Größte Abweichung</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>Layer</translation>
    </message>
    <message>
      <source>Laying out</source>
      <translation>Wird angeordnet</translation>
    </message>
    <message>
      <source>Layout</source>
      <translation>Layout</translation>
    </message>
    <message>
      <source>Leave out the background.</source>
      <translation>Den Hintergrund weglassen.</translation>
    </message>
    <message>
      <source>Left</source>
      <translation>Links</translation>
    </message>
    <message>
      <source>Legend</source>
      <translation>Legende</translation>
    </message>
    <message>
      <source>Length</source>
      <translation>Länge</translation>
    </message>
    <message>
      <source>Licence</source>
      <translation>Lizenz</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>Hell</translation>
    </message>
    <message>
      <source>Limits each element to a range.</source>
      <translation>Begrenzt jedes Element auf einen Bereich.</translation>
    </message>
    <message>
      <source>Limits each element to the range from 0 to 6.</source>
      <translation>Begrenzt jedes Element auf den Bereich von 0 bis 6.</translation>
    </message>
    <message>
      <source>Limits the values before the activation.</source>
      <translation>Begrenzt die Werte vor der Aktivierung.</translation>
    </message>
    <message>
      <source>Line {0} of {1} could not be followed.</source>
      <translation>Zeile {0} von {1} ließ sich nicht nachvollziehen.</translation>
    </message>
    <message>
      <source>Line {} is neither a section nor an option, and is left out.</source>
      <translation>Zeile {} ist weder ein Abschnitt noch eine Option und wird ausgelassen.</translation>
    </message>
    <message>
      <source>Linear block</source>
      <translation>Linearer Block</translation>
    </message>
    <message>
      <source>Linear interpolation</source>
      <translation>Lineare Interpolation</translation>
    </message>
    <message>
      <source>Logarithmic scale</source>
      <translation>Logarithmische Skala</translation>
    </message>
    <message>
      <source>Long short-term memory: a recurrent layer with gates and a cell state.</source>
      <translation>Long Short-Term Memory: ein rekurrenter Layer mit Gates und Zellzustand.</translation>
    </message>
    <message>
      <source>Looks up one row of the weight for each index.</source>
      <translation>Schlägt für jeden Index eine Zeile der Gewichtsmatrix nach.</translation>
    </message>
    <message>
      <source>Looks up rows of the weight and reduces each bag of them to one.</source>
      <translation>Schlägt Zeilen der Gewichtsmatrix nach und reduziert jede Gruppe auf eine Zeile.</translation>
    </message>
    <message>
      <source>Loss</source>
      <translation>Verlust</translation>
    </message>
    <message>
      <source>MLP</source>
      <translation>MLP</translation>
    </message>
    <message>
      <source>Makes a list of tensors.</source>
      <translation>Bildet eine Liste von Tensoren.</translation>
    </message>
    <message>
      <source>Makes a matrix: the dimensions before the axis become its rows, and the others its columns.</source>
      <translation>Bildet eine Matrix: Die Dimensionen vor der Achse werden zu Zeilen, die übrigen zu Spalten.</translation>
    </message>
    <message>
      <source>Makes a tensor filled with one value.</source>
      <translation>Erzeugt einen Tensor, der mit einem Wert gefüllt ist.</translation>
    </message>
    <message>
      <source>Makes evenly spaced numbers.</source>
      <translation>Erzeugt Zahlen in gleichen Abständen.</translation>
    </message>
    <message>
      <source>Makes the anchor boxes for each position of a feature map.</source>
      <translation>Erzeugt die Ankerboxen für jede Position einer Merkmalskarte.</translation>
    </message>
    <message>
      <source>Manual</source>
      <translation>Handbuch</translation>
    </message>
    <message>
      <source>Map of the weights by layer and kind</source>
      <translation>Karte der Gewichte nach Layer und Art</translation>
    </message>
    <message>
      <source>Map: %1</source>
      <translation>Karte: %1</translation>
    </message>
    <message>
      <source>Marks the elements that are affected.</source>
      <translation>Markiert die betroffenen Elemente.</translation>
    </message>
    <message>
      <source>Marks the elements that were kept.</source>
      <translation>Markiert die beibehaltenen Elemente.</translation>
    </message>
    <message>
      <source>Mask</source>
      <translation>Maske</translation>
    </message>
    <message>
      <source>Mask and positions</source>
      <translation>Maske und Positionen</translation>
    </message>
    <message>
      <source>Matrix product of each pair in two batches.</source>
      <translation>Paarweises Matrixprodukt zweier Batches.</translation>
    </message>
    <message>
      <source>Matrix product plus a bias, each with a scale factor.</source>
      <translation>Matrixprodukt plus Bias, jeweils mit einem Skalierungsfaktor.</translation>
    </message>
    <message>
      <source>Matrix product with quantized operands.</source>
      <translation>Matrixprodukt mit quantisierten Operanden.</translation>
    </message>
    <message>
      <source>Matrix product, broadcast over the leading dimensions.</source>
      <translation>Matrixprodukt mit Broadcasting über die vorderen Dimensionen.</translation>
    </message>
    <message>
      <source>Matters only for gradients.</source>
      <translation>Ist nur für Gradienten von Belang.</translation>
    </message>
    <message>
      <source>Maximum</source>
      <translation>Maximum</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>Mittelwert</translation>
    </message>
    <message>
      <source>Measures how far the predictions are from the labels.</source>
      <translation>Misst, wie weit die Vorhersagen von den Labels abweichen.</translation>
    </message>
    <message>
      <source>Memory</source>
      <translation>Speicher</translation>
    </message>
    <message>
      <source>Memory Plan</source>
      <translation>Speicherplan</translation>
    </message>
    <message>
      <source>Memory plan</source>
      <translation>Speicherplan</translation>
    </message>
    <message>
      <source>Merges a range of dimensions into one.</source>
      <translation>Fasst mehrere aufeinanderfolgende Dimensionen zu einer zusammen.</translation>
    </message>
    <message>
      <source>Metadata</source>
      <translation>Metadaten</translation>
    </message>
    <message>
      <source>Method or graph</source>
      <translation>Methode oder Graph</translation>
    </message>
    <message>
      <source>Methods</source>
      <translation>Methoden</translation>
    </message>
    <message>
      <source>Minimap</source>
      <translation>Minimap</translation>
    </message>
    <message>
      <source>Minimum</source>
      <translation>Minimum</translation>
    </message>
    <message>
      <source>Missing</source>
      <translation>Fehlend</translation>
    </message>
    <message>
      <source>Mixes the values by the softmax of the scaled products of queries and keys.</source>
      <translation>Mischt die Values nach dem Softmax der skalierten Produkte von Queries und Keys.</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>Modell</translation>
    </message>
    <message>
      <source>Module</source>
      <translation>Modul</translation>
    </message>
    <message>
      <source>Module attributes</source>
      <translation>Modulattribute</translation>
    </message>
    <message>
      <source>Modules</source>
      <translation>Module</translation>
    </message>
    <message>
      <source>Modules: {}</source>
      <translation>Module: {}</translation>
    </message>
    <message>
      <source>More follows the saved object in the file, and is not shown: {}.</source>
      <translation>Auf das gespeicherte Objekt folgt in der Datei noch mehr, das nicht gezeigt wird: {}.</translation>
    </message>
    <message>
      <source>Moves and resizes boxes by predicted offsets.</source>
      <translation>Verschiebt und skaliert Boxen um vorhergesagte Werte.</translation>
    </message>
    <message>
      <source>Moves blocks of pixels into channels, shrinking the image.</source>
      <translation>Verschiebt Pixelblöcke in Kanäle und verkleinert so das Bild.</translation>
    </message>
    <message>
      <source>Moves channels into blocks of pixels, enlarging the image.</source>
      <translation>Verschiebt Kanäle in Pixelblöcke und vergrößert so das Bild.</translation>
    </message>
    <message>
      <source>Multi-head attention with its input and output projections.</source>
      <translation>Multi-Head-Attention samt Ein- und Ausgabeprojektionen.</translation>
    </message>
    <message>
      <source>Multiplies each element by its hard sigmoid.</source>
      <translation>Multipliziert jedes Element mit seinem Hard-Sigmoid.</translation>
    </message>
    <message>
      <source>Multiplies each element by its sigmoid.</source>
      <translation>Multipliziert jedes Element mit seinem Sigmoid.</translation>
    </message>
    <message>
      <source>Multiplies each element by its standard normal cumulative probability.</source>
      <translation>Multipliziert jedes Element mit seinem Wert der Standardnormal-Verteilungsfunktion.</translation>
    </message>
    <message>
      <source>Multiplies each element by itself.</source>
      <translation>Quadriert jedes Element.</translation>
    </message>
    <message>
      <source>Multiplies each element by the tanh of its softplus.</source>
      <translation>Multipliziert jedes Element mit dem tanh seines Softplus.</translation>
    </message>
    <message>
      <source>Multiplies each window of the signal.</source>
      <translation>Multipliziert jedes Fenster des Signals.</translation>
    </message>
    <message>
      <source>Multiplies element by element.</source>
      <translation>Multipliziert elementweise.</translation>
    </message>
    <message>
      <source>Multiplies negative elements by a learned slope.</source>
      <translation>Multipliziert negative Elemente mit einer gelernten Steigung.</translation>
    </message>
    <message>
      <source>Multiplies negative elements by a small slope.</source>
      <translation>Multipliziert negative Elemente mit einer kleinen Steigung.</translation>
    </message>
    <message>
      <source>Multiplies the elements along dimensions.</source>
      <translation>Multipliziert die Elemente entlang von Dimensionen.</translation>
    </message>
    <message>
      <source>Multiplies the normalized values.</source>
      <translation>Multipliziert die normalisierten Werte.</translation>
    </message>
    <message>
      <source>Multiplies the product.</source>
      <translation>Multipliziert das Produkt.</translation>
    </message>
    <message>
      <source>Multiplies the scores; if not given, one over the root of a head's size.</source>
      <translation>Multipliziert die Scores; ohne Angabe eins durch die Wurzel der Kopfgröße.</translation>
    </message>
    <message>
      <source>Multiplies what is added or subtracted.</source>
      <translation>Multipliziert, was addiert oder subtrahiert wird.</translation>
    </message>
    <message>
      <source>NaN and Inf are magenta.</source>
      <translation>NaN und Inf sind magenta.</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>Name</translation>
    </message>
    <message>
      <source>Name in the signature</source>
      <translation>Name in der Signatur</translation>
    </message>
    <message>
      <source>Name, operator, attribute or shape</source>
      <translation>Name, Operator, Attribut, Shape</translation>
    </message>
    <message>
      <source>Natural logarithm of each element.</source>
      <translation>Natürlicher Logarithmus jedes Elements.</translation>
    </message>
    <message>
      <source>Natural logarithm of one plus each element.</source>
      <translation>Natürlicher Logarithmus von eins plus jedem Element.</translation>
    </message>
    <message>
      <source>Next</source>
      <translation>Weiter</translation>
    </message>
    <message>
      <source>Next node</source>
      <translation>Nächster Knoten</translation>
    </message>
    <message>
      <source>No box has such a number.</source>
      <translation>Kein Kasten hat eine solche Zahl.</translation>
    </message>
    <message>
      <source>No delegated node is of its kind.</source>
      <translation>Kein delegierter Knoten ist von dieser Art.</translation>
    </message>
    <message>
      <source>No difference from delegated nodes of its kind was found.</source>
      <translation>Es wurde kein Unterschied zu delegierten Knoten dieser Art gefunden.</translation>
    </message>
    <message>
      <source>No differences were found.</source>
      <translation>Es wurden keine Unterschiede gefunden.</translation>
    </message>
    <message>
      <source>No divergence. Values that were compared: {}.</source>
      <translation>Keine Abweichung. Verglichene Werte: {}.</translation>
    </message>
    <message>
      <source>No editor could be started. Name one in the environment variable NETLENS_EDITOR.</source>
      <translation>Es konnte kein Editor gestartet werden. Nennen Sie einen in der Umgebungsvariablen NETLENS_EDITOR.</translation>
    </message>
    <message>
      <source>No init net was found beside this file, so weights are shown as inputs.</source>
      <translation>Neben dieser Datei wurde kein Init-Net gefunden, daher erscheinen die Gewichte als Eingaben.</translation>
    </message>
    <message>
      <source>No model was found. Links that lead out of the folder, such as {}, are not followed; open the file itself.</source>
      <translation>Es wurde kein Modell gefunden. Links, die aus dem Ordner herausführen, wie {}, werden nicht verfolgt; öffnen Sie die Datei selbst.</translation>
    </message>
    <message>
      <source>No node computes “{}”, so it cannot be an output.</source>
      <translation>Kein Knoten berechnet „{}“, daher kann es keine Ausgabe sein.</translation>
    </message>
    <message>
      <source>No problems found.</source>
      <translation>Keine Probleme gefunden.</translation>
    </message>
    <message>
      <source>No recorded value has a NaN.</source>
      <translation>Kein aufgezeichneter Wert enthält ein NaN.</translation>
    </message>
    <message>
      <source>No result of a node is recorded in both runs, so they cannot be compared.</source>
      <translation>Kein Ergebnis eines Knotens ist in beiden Läufen aufgezeichnet, daher lassen sie sich nicht vergleichen.</translation>
    </message>
    <message>
      <source>No statistics for “{0}” and {1} more: {2}</source>
      <translation>Keine Statistik für „{0}“ und {1} weitere: {2}</translation>
    </message>
    <message>
      <source>No statistics for “{0}”: {1}</source>
      <translation>Keine Statistik für „{0}“: {1}</translation>
    </message>
    <message>
      <source>No tensor is selected.</source>
      <translation>Kein Tensor ausgewählt.</translation>
    </message>
    <message>
      <source>Node</source>
      <translation>Knoten</translation>
    </message>
    <message>
      <source>Node in the source</source>
      <translation>Knoten im Original</translation>
    </message>
    <message>
      <source>Nodes</source>
      <translation>Knoten</translation>
    </message>
    <message>
      <source>Nodes that have none are grey: %L1</source>
      <translation>Knoten ohne Angabe sind grau: %L1</translation>
    </message>
    <message>
      <source>Nodes: {0} added, {1} removed, {2} changed, {3} the same.</source>
      <translation>Knoten: {0} hinzugefügt, {1} entfernt, {2} geändert, {3} gleich.</translation>
    </message>
    <message>
      <source>Nodes: {}</source>
      <translation>Knoten: {}</translation>
    </message>
    <message>
      <source>None of the recorded tensors belongs to a value, node or module of the model. The first is “{}”.</source>
      <translation>Keiner der aufgezeichneten Tensoren gehört zu einem Wert, Knoten oder Modul des Modells. Der erste ist „{}“.</translation>
    </message>
    <message>
      <source>Normalization</source>
      <translation>Normalisierung</translation>
    </message>
    <message>
      <source>Normalizes each channel by statistics of the batch, or stored ones, then scales and shifts it.</source>
      <translation>Normalisiert jeden Kanal mit Batch-Statistiken oder gespeicherten Statistiken, skaliert und verschiebt ihn dann.</translation>
    </message>
    <message>
      <source>Normalizes each channel of each sample by itself.</source>
      <translation>Normalisiert jeden Kanal jedes Samples für sich.</translation>
    </message>
    <message>
      <source>Normalizes each group of channels, then scales and shifts.</source>
      <translation>Normalisiert jede Gruppe von Kanälen, skaliert und verschiebt dann.</translation>
    </message>
    <message>
      <source>Normalizes over the last dimensions, then scales and shifts.</source>
      <translation>Normalisiert über die letzten Dimensionen, skaliert und verschiebt dann.</translation>
    </message>
    <message>
      <source>Not delegated</source>
      <translation>Nicht delegiert</translation>
    </message>
    <message>
      <source>Not opened</source>
      <translation>Nicht geöffnet</translation>
    </message>
    <message>
      <source>Not read</source>
      <translation>Nicht gelesen</translation>
    </message>
    <message>
      <source>Not saved</source>
      <translation>Nicht gespeichert</translation>
    </message>
    <message>
      <source>Nothing found</source>
      <translation>Nichts gefunden</translation>
    </message>
    <message>
      <source>Nothing in the file produces the value {}.</source>
      <translation>Nichts in der Datei erzeugt den Wert {}.</translation>
    </message>
    <message>
      <source>NumPy array</source>
      <translation>NumPy-Array</translation>
    </message>
    <message>
      <source>NumPy arrays</source>
      <translation>NumPy-Arrays</translation>
    </message>
    <message>
      <source>NumPy arrays (*.npy)</source>
      <translation>NumPy-Arrays (*.npy)</translation>
    </message>
    <message>
      <source>Numbers to show</source>
      <translation>Anzuzeigende Zahlen</translation>
    </message>
    <message>
      <source>Offset</source>
      <translation>Offset</translation>
    </message>
    <message>
      <source>Offset in the file</source>
      <translation>Offset in der Datei</translation>
    </message>
    <message>
      <source>One bit for each entry of the slice, set where the rule of this name applies.</source>
      <translation>Ein Bit je Eintrag des Ausschnitts, gesetzt, wo die Regel dieses Namens gilt.</translation>
    </message>
    <message>
      <source>One over each element.</source>
      <translation>Kehrwert jedes Elements.</translation>
    </message>
    <message>
      <source>One over the square root of each element.</source>
      <translation>Kehrwert der Quadratwurzel jedes Elements.</translation>
    </message>
    <message>
      <source>Only a neighbourhood is shown.</source>
      <translation>Es wird nur eine Umgebung angezeigt.</translation>
    </message>
    <message>
      <source>Only recordings can show whether the quantized ranges suit your data.</source>
      <translation>Nur Aufzeichnungen können zeigen, ob die quantisierten Bereiche zu Ihren Daten passen.</translation>
    </message>
    <message>
      <source>Only those with problems (%1)</source>
      <translation>Nur mit Problemen (%1)</translation>
    </message>
    <message>
      <source>Open &amp;Folder…</source>
      <translation>Or&amp;dner öffnen…</translation>
    </message>
    <message>
      <source>Open &amp;Recent</source>
      <translation>&amp;Zuletzt geöffnet</translation>
    </message>
    <message>
      <source>Open &amp;Recording…</source>
      <translation>Aufzei&amp;chnung öffnen…</translation>
    </message>
    <message>
      <source>Open File…</source>
      <translation>Datei öffnen…</translation>
    </message>
    <message>
      <source>Open Folder…</source>
      <translation>Ordner öffnen…</translation>
    </message>
    <message>
      <source>Open Model</source>
      <translation>Modell öffnen</translation>
    </message>
    <message>
      <source>Open Profile</source>
      <translation>Profil öffnen</translation>
    </message>
    <message>
      <source>Open Recording A</source>
      <translation>Aufzeichnung A öffnen</translation>
    </message>
    <message>
      <source>Open Recording B</source>
      <translation>Aufzeichnung B öffnen</translation>
    </message>
    <message>
      <source>Open a File…</source>
      <translation>Datei öffnen…</translation>
    </message>
    <message>
      <source>Open a profiler's file, or a table that has a number for each node or module.</source>
      <translation>Öffnen Sie die Datei eines Profilers oder eine Tabelle mit einer Zahl je Knoten oder Modul.</translation>
    </message>
    <message>
      <source>Open a recording in the Activations panel.</source>
      <translation>Öffnen Sie eine Aufzeichnung im Bereich „Aktivierungen“.</translation>
    </message>
    <message>
      <source>Open files</source>
      <translation>Geöffnete Dateien</translation>
    </message>
    <message>
      <source>Open in a window (%1)</source>
      <translation>In einem Fenster öffnen (%1)</translation>
    </message>
    <message>
      <source>Open the files in the netlens that is running, if there is one.</source>
      <translation>Die Dateien im laufenden netlens öffnen, falls es eines gibt.</translation>
    </message>
    <message>
      <source>Open the tensors that a run recorded to inspect any edge, and a second run to compare them.</source>
      <translation>Öffnen Sie die in einem Lauf aufgezeichneten Tensoren, um jede Kante zu untersuchen, und einen zweiten Lauf zum Vergleich.</translation>
    </message>
    <message>
      <source>Open the window.</source>
      <translation>Das Fenster öffnen.</translation>
    </message>
    <message>
      <source>Open two recordings in the Activations panel.</source>
      <translation>Öffnen Sie zwei Aufzeichnungen im Bereich „Aktivierungen“.</translation>
    </message>
    <message>
      <source>Opening</source>
      <translation>Wird geöffnet</translation>
    </message>
    <message>
      <source>Opening %1…</source>
      <translation>%1 wird geöffnet…</translation>
    </message>
    <message>
      <source>Operands</source>
      <translation>Operanden</translation>
    </message>
    <message>
      <source>Operations</source>
      <translation>Operationen</translation>
    </message>
    <message>
      <source>Operations: {0} added, {1} removed, {2} changed, {3} the same.</source>
      <translation>Operationen: {0} hinzugefügt, {1} entfernt, {2} geändert, {3} gleich.</translation>
    </message>
    <message>
      <source>Operator</source>
      <translation>Operator</translation>
    </message>
    <message>
      <source>Operator help</source>
      <translation>Hilfe zum Operator</translation>
    </message>
    <message>
      <source>Operator sets</source>
      <translation>Opsets</translation>
    </message>
    <message>
      <source>Operator version</source>
      <translation>Operatorversion</translation>
    </message>
    <message>
      <source>Operators</source>
      <translation>Operatoren</translation>
    </message>
    <message>
      <source>Operators by backend</source>
      <translation>Operatoren nach Backend</translation>
    </message>
    <message>
      <source>Operators by type</source>
      <translation>Operatoren nach Typ</translation>
    </message>
    <message>
      <source>Operators that are not delegated</source>
      <translation>Nicht delegierte Operatoren</translation>
    </message>
    <message>
      <source>Optimizer state</source>
      <translation>Zustand des Optimierers</translation>
    </message>
    <message>
      <source>Options of the backend, one in each bit.</source>
      <translation>Optionen des Backends, eine je Bit.</translation>
    </message>
    <message>
      <source>Options:</source>
      <translation>Optionen:</translation>
    </message>
    <message>
      <source>Original layout</source>
      <translation>Original-Layout</translation>
    </message>
    <message>
      <source>Original name</source>
      <translation>Originalname</translation>
    </message>
    <message>
      <source>Original shape</source>
      <translation>Original-Shape</translation>
    </message>
    <message>
      <source>Original type</source>
      <translation>Originaltyp</translation>
    </message>
    <message>
      <source>Other</source>
      <translation>Sonstige</translation>
    </message>
    <message>
      <source>Other frames: %L1</source>
      <translation>Weitere Aufrufe: %L1</translation>
    </message>
    <message>
      <source>Other weights</source>
      <translation>Andere Gewichte</translation>
    </message>
    <message>
      <source>Outer groups</source>
      <translation>Äußere Gruppen</translation>
    </message>
    <message>
      <source>Outlier</source>
      <translation>Ausreißer</translation>
    </message>
    <message>
      <source>Outline</source>
      <translation>Struktur</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>Ausgabe</translation>
    </message>
    <message>
      <source>Output name</source>
      <translation>Ausgabename</translation>
    </message>
    <message>
      <source>Output structure</source>
      <translation>Ausgabestruktur</translation>
    </message>
    <message>
      <source>Outputs</source>
      <translation>Ausgaben</translation>
    </message>
    <message>
      <source>PDF document</source>
      <translation>PDF-Dokument</translation>
    </message>
    <message>
      <source>PNG image</source>
      <translation>PNG-Bild</translation>
    </message>
    <message>
      <source>PT2 archive of compiled code</source>
      <translation>PT2-Archiv mit kompiliertem Code</translation>
    </message>
    <message>
      <source>Package</source>
      <translation>Paket</translation>
    </message>
    <message>
      <source>Packing</source>
      <translation>Packung</translation>
    </message>
    <message>
      <source>Packs real numbers into an image's pixels.</source>
      <translation>Packt reelle Zahlen in die Pixel eines Bildes.</translation>
    </message>
    <message>
      <source>Pads with a constant</source>
      <translation>Füllt mit einer Konstanten</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>Seiten</translation>
    </message>
    <message>
      <source>Parallel blocks</source>
      <translation>Parallele Blöcke</translation>
    </message>
    <message>
      <source>Parameter</source>
      <translation>Parameter</translation>
    </message>
    <message>
      <source>Parameter count</source>
      <translation>Parameterzahl</translation>
    </message>
    <message>
      <source>Parameters</source>
      <translation>Parameter</translation>
    </message>
    <message>
      <source>Params</source>
      <translation>Param.</translation>
    </message>
    <message>
      <source>Part of</source>
      <translation>Teil von</translation>
    </message>
    <message>
      <source>Partition of type {}</source>
      <translation>Partition vom Typ {}</translation>
    </message>
    <message>
      <source>Partitions</source>
      <translation>Partitionen</translation>
    </message>
    <message>
      <source>Passes its input to one of two outputs, chosen by a condition.</source>
      <translation>Gibt die Eingabe je nach Bedingung an eine von zwei Ausgaben weiter.</translation>
    </message>
    <message>
      <source>Passes the tensor on unchanged.</source>
      <translation>Reicht den Tensor unverändert durch.</translation>
    </message>
    <message>
      <source>Path to the selection</source>
      <translation>Pfad zur Auswahl</translation>
    </message>
    <message>
      <source>Peak</source>
      <translation>Spitze</translation>
    </message>
    <message>
      <source>Peak in deviations</source>
      <translation>Spitze in Standardabw.</translation>
    </message>
    <message>
      <source>Peak: {0} of {1}</source>
      <translation>Spitze: {0} von {1}</translation>
    </message>
    <message>
      <source>Picks each element from one of two operands by a condition.</source>
      <translation>Wählt jedes Element anhand einer Bedingung aus einem von zwei Operanden.</translation>
    </message>
    <message>
      <source>Picks elements by tensors of indices.</source>
      <translation>Wählt Elemente anhand von Indextensoren aus.</translation>
    </message>
    <message>
      <source>Planned memory</source>
      <translation>Geplanter Speicher</translation>
    </message>
    <message>
      <source>Platform version</source>
      <translation>Plattformversion</translation>
    </message>
    <message>
      <source>Pooling</source>
      <translation>Pooling</translation>
    </message>
    <message>
      <source>Pools each region of interest to a fixed size.</source>
      <translation>Fasst jede Region of Interest auf eine feste Größe zusammen.</translation>
    </message>
    <message>
      <source>Positions</source>
      <translation>Positionen</translation>
    </message>
    <message>
      <source>Previous</source>
      <translation>Zurück</translation>
    </message>
    <message>
      <source>Previous node</source>
      <translation>Vorheriger Knoten</translation>
    </message>
    <message>
      <source>Print everything, as JSON.</source>
      <translation>Alles als JSON ausgeben.</translation>
    </message>
    <message>
      <source>Print or save one tensor.</source>
      <translation>Einen Tensor ausgeben oder speichern.</translation>
    </message>
    <message>
      <source>Problem</source>
      <translation>Problem</translation>
    </message>
    <message>
      <source>Problems, the worst first</source>
      <translation>Probleme, die schwersten zuerst</translation>
    </message>
    <message>
      <source>Producer</source>
      <translation>Erzeuger</translation>
    </message>
    <message>
      <source>Producer version</source>
      <translation>Erzeugerversion</translation>
    </message>
    <message>
      <source>Product of a matrix and a vector.</source>
      <translation>Produkt einer Matrix und eines Vektors.</translation>
    </message>
    <message>
      <source>Product of two matrices.</source>
      <translation>Produkt zweier Matrizen.</translation>
    </message>
    <message>
      <source>Profile</source>
      <translation>Profil</translation>
    </message>
    <message>
      <source>Profiles (*.csv *.tsv *.json *.etdp);;All files (*)</source>
      <translation>Profile (*.csv *.tsv *.json *.etdp);;Alle Dateien (*)</translation>
    </message>
    <message>
      <source>Profile…</source>
      <translation>Profil…</translation>
    </message>
    <message>
      <source>Program</source>
      <translation>Programm</translation>
    </message>
    <message>
      <source>Projects the input to queries, keys and values, and applies attention to them.</source>
      <translation>Projiziert die Eingabe auf Queries, Keys und Values und wendet darauf Attention an.</translation>
    </message>
    <message>
      <source>Properties</source>
      <translation>Eigenschaften</translation>
    </message>
    <message>
      <source>Puts a tensor into a list.</source>
      <translation>Fügt einen Tensor in eine Liste ein.</translation>
    </message>
    <message>
      <source>Puts a value wherever the mask is true.</source>
      <translation>Setzt überall dort einen Wert ein, wo die Maske wahr ist.</translation>
    </message>
    <message>
      <source>PyTorch checkpoint</source>
      <translation>PyTorch-Checkpoint</translation>
    </message>
    <message>
      <source>PyTorch checkpoint, in a form from before version 1.6</source>
      <translation>PyTorch-Checkpoint im Format vor Version 1.6</translation>
    </message>
    <message>
      <source>PyTorch mobile flatbuffer</source>
      <translation>PyTorch-Mobile-FlatBuffer</translation>
    </message>
    <message>
      <source>Python globals</source>
      <translation>Python-Globals</translation>
    </message>
    <message>
      <source>Python pickle</source>
      <translation>Python-Pickle</translation>
    </message>
    <message>
      <source>Quantization</source>
      <translation>Quantisierung</translation>
    </message>
    <message>
      <source>Quantizes with a scale and a zero point that it takes from the input's range.</source>
      <translation>Quantisiert mit Skala und Nullpunkt, die aus dem Wertebereich der Eingabe folgen.</translation>
    </message>
    <message>
      <source>Raises each element to a power.</source>
      <translation>Potenziert jedes Element.</translation>
    </message>
    <message>
      <source>Ranges of symbolic sizes</source>
      <translation>Bereiche symbolischer Größen</translation>
    </message>
    <message>
      <source>Rank</source>
      <translation>Rang</translation>
    </message>
    <message>
      <source>Re&amp;load</source>
      <translation>&amp;Neu laden</translation>
    </message>
    <message>
      <source>Read every tensor, and look for NaN, Inf and what would make it quantize badly</source>
      <translation>Jeden Tensor lesen und nach NaN, Inf und allem suchen, was seine Quantisierung verschlechtert</translation>
    </message>
    <message>
      <source>Read the weights, and add each tensor's statistics and health.</source>
      <translation>Die Gewichte lesen und Statistik und Zustand jedes Tensors hinzufügen.</translation>
    </message>
    <message>
      <source>Reading</source>
      <translation>Wird gelesen</translation>
    </message>
    <message>
      <source>Reads a property of a tensor, and none of its elements.</source>
      <translation>Liest eine Eigenschaft eines Tensors, aber keines seiner Elemente.</translation>
    </message>
    <message>
      <source>Reads a tensor's size.</source>
      <translation>Liest die Größe eines Tensors.</translation>
    </message>
    <message>
      <source>Reads an attribute of an object.</source>
      <translation>Liest ein Attribut eines Objekts.</translation>
    </message>
    <message>
      <source>Reads its inputs as</source>
      <translation>Liest Eingaben als</translation>
    </message>
    <message>
      <source>Real part</source>
      <translation>Realteil</translation>
    </message>
    <message>
      <source>Recent files</source>
      <translation>Zuletzt geöffnet</translation>
    </message>
    <message>
      <source>Recorded range</source>
      <translation>Aufgezeichneter Wertebereich</translation>
    </message>
    <message>
      <source>Recorded sparsity</source>
      <translation>Aufgezeichneter Nullanteil</translation>
    </message>
    <message>
      <source>Recording A</source>
      <translation>Aufzeichnung A</translation>
    </message>
    <message>
      <source>Recording B</source>
      <translation>Aufzeichnung B</translation>
    </message>
    <message>
      <source>Recordings</source>
      <translation>Aufzeichnungen</translation>
    </message>
    <message>
      <source>Recurrent layer over a sequence.</source>
      <translation>Rekurrenter Layer über eine Sequenz.</translation>
    </message>
    <message>
      <source>Reduction</source>
      <translation>Reduktion</translation>
    </message>
    <message>
      <source>Relative error {0}, tolerance {1}, largest difference {2}.</source>
      <translation>Relativer Fehler {0}, Toleranz {1}, größte Differenz {2}.</translation>
    </message>
    <message>
      <source>Relative norm</source>
      <translation>Relative Norm</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>Entfernen</translation>
    </message>
    <message>
      <source>Removed</source>
      <translation>Entfernt</translation>
    </message>
    <message>
      <source>Removes dimensions of size 1.</source>
      <translation>Entfernt Dimensionen der Größe 1.</translation>
    </message>
    <message>
      <source>Reorders the dimensions.</source>
      <translation>Ordnet die Dimensionen um.</translation>
    </message>
    <message>
      <source>Repeats</source>
      <translation>Wiederholungen</translation>
    </message>
    <message>
      <source>Repeats the whole tensor along its dimensions.</source>
      <translation>Wiederholt den ganzen Tensor entlang seiner Dimensionen.</translation>
    </message>
    <message>
      <source>Replaces a range of indices along a dimension.</source>
      <translation>Ersetzt einen Indexbereich entlang einer Dimension.</translation>
    </message>
    <message>
      <source>Replaces negative elements with zero.</source>
      <translation>Ersetzt negative Elemente durch null.</translation>
    </message>
    <message>
      <source>Resamples to another size.</source>
      <translation>Tastet auf eine andere Größe um.</translation>
    </message>
    <message>
      <source>Residual block</source>
      <translation>Residualblock</translation>
    </message>
    <message>
      <source>Resizes by interpolating between neighbours.</source>
      <translation>Ändert die Größe durch Interpolation zwischen Nachbarn.</translation>
    </message>
    <message>
      <source>Resizes by repeating the nearest element.</source>
      <translation>Ändert die Größe durch Wiederholen des nächstgelegenen Elements.</translation>
    </message>
    <message>
      <source>Result %L1 of %L2</source>
      <translation>Treffer %L1 von %L2</translation>
    </message>
    <message>
      <source>Result type</source>
      <translation>Ergebnistyp</translation>
    </message>
    <message>
      <source>Results</source>
      <translation>Treffer</translation>
    </message>
    <message>
      <source>Results: %L1</source>
      <translation>Treffer: %L1</translation>
    </message>
    <message>
      <source>Results: {}</source>
      <translation>Ergebnisse: {}</translation>
    </message>
    <message>
      <source>Right</source>
      <translation>Rechts</translation>
    </message>
    <message>
      <source>Rotates pairs of features by angles that depend on the position.</source>
      <translation>Dreht Merkmalspaare um Winkel, die von der Position abhängen.</translation>
    </message>
    <message>
      <source>Rounded to</source>
      <translation>Gerundet auf</translation>
    </message>
    <message>
      <source>Rounded to {0}, with scale {1} and zero point {2}</source>
      <translation>Gerundet auf {0}, mit Skalierung {1} und Nullpunkt {2}</translation>
    </message>
    <message>
      <source>Rounded to {}</source>
      <translation>Gerundet auf {}</translation>
    </message>
    <message>
      <source>Rounds each element down.</source>
      <translation>Rundet jedes Element ab.</translation>
    </message>
    <message>
      <source>Rounds each element to the nearest integer.</source>
      <translation>Rundet jedes Element auf die nächste ganze Zahl.</translation>
    </message>
    <message>
      <source>Rounds each element up.</source>
      <translation>Rundet jedes Element auf.</translation>
    </message>
    <message>
      <source>Rounds to the levels of a quantization, and gives real numbers again.</source>
      <translation>Rundet auf die Stufen einer Quantisierung und liefert wieder reelle Zahlen.</translation>
    </message>
    <message>
      <source>Row %1, column %2: %3</source>
      <translation>Zeile %1, Spalte %2: %3</translation>
    </message>
    <message>
      <source>Row spread</source>
      <translation>Zeilenspreizung</translation>
    </message>
    <message>
      <source>Rows</source>
      <translation>Zeilen</translation>
    </message>
    <message>
      <source>Rows without a number: {}</source>
      <translation>Zeilen ohne Zahl: {}</translation>
    </message>
    <message>
      <source>Running total along a dimension.</source>
      <translation>Kumulierte Summe entlang einer Dimension.</translation>
    </message>
    <message>
      <source>Runs a function of the model.</source>
      <translation>Führt eine Funktion des Modells aus.</translation>
    </message>
    <message>
      <source>Runs a part of the network that was compiled by itself.</source>
      <translation>Führt einen separat kompilierten Teil des Netzes aus.</translation>
    </message>
    <message>
      <source>Runs after</source>
      <translation>Läuft nach</translation>
    </message>
    <message>
      <source>Runs its body again and again, carrying values from one turn to the next.</source>
      <translation>Führt seinen Rumpf wiederholt aus und reicht Werte von einem Durchlauf zum nächsten weiter.</translation>
    </message>
    <message>
      <source>Runs its body on each slice along the first dimension.</source>
      <translation>Führt seinen Rumpf für jede Scheibe entlang der ersten Dimension aus.</translation>
    </message>
    <message>
      <source>Runs its body on each slice of its inputs, carrying a state from one to the next.</source>
      <translation>Führt den Rumpf auf jeder Scheibe der Eingaben aus und reicht dabei einen Zustand weiter.</translation>
    </message>
    <message>
      <source>Runs one of its branches.</source>
      <translation>Führt einen seiner Zweige aus.</translation>
    </message>
    <message>
      <source>Runs one of two branches, chosen by a condition.</source>
      <translation>Führt je nach Bedingung einen von zwei Zweigen aus.</translation>
    </message>
    <message>
      <source>SVG drawing</source>
      <translation>SVG-Zeichnung</translation>
    </message>
    <message>
      <source>Samples the input at the positions that a grid gives.</source>
      <translation>Tastet die Eingabe an den Positionen ab, die ein Gitter vorgibt.</translation>
    </message>
    <message>
      <source>Save Selection &amp;As…</source>
      <translation>Auswahl speichern &amp;unter…</translation>
    </message>
    <message>
      <source>Save a part of a model as a model of its own.</source>
      <translation>Einen Teil eines Modells als eigenes Modell speichern.</translation>
    </message>
    <message>
      <source>Save the diagram.</source>
      <translation>Das Diagramm speichern.</translation>
    </message>
    <message>
      <source>Save the table as CSV</source>
      <translation>Die Tabelle als CSV speichern</translation>
    </message>
    <message>
      <source>Save the tensor for NumPy</source>
      <translation>Den Tensor für NumPy speichern</translation>
    </message>
    <message>
      <source>Save the tensor for NumPy, instead of printing it.</source>
      <translation>Den Tensor für NumPy speichern, statt ihn auszugeben.</translation>
    </message>
    <message>
      <source>Save the window as .png or .bmp once the graph is painted, and exit.</source>
      <translation>Das Fenster als .png oder .bmp speichern, sobald der Graph gezeichnet ist, und beenden.</translation>
    </message>
    <message>
      <source>Saved in parts</source>
      <translation>Gespeicherte Teile</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>Speichern…</translation>
    </message>
    <message>
      <source>Saving</source>
      <translation>Wird gespeichert</translation>
    </message>
    <message>
      <source>Saving the selection</source>
      <translation>Auswahl wird gespeichert</translation>
    </message>
    <message>
      <source>Says how long the sequences are.</source>
      <translation>Gibt an, wie lang die Sequenzen sind.</translation>
    </message>
    <message>
      <source>Says which positions may be attended to.</source>
      <translation>Gibt an, welche Positionen beachtet werden dürfen.</translation>
    </message>
    <message>
      <source>Scale</source>
      <translation>Skalierung</translation>
    </message>
    <message>
      <source>Scales and shifts each channel.</source>
      <translation>Skaliert und verschiebt jeden Kanal.</translation>
    </message>
    <message>
      <source>Schema version</source>
      <translation>Schemaversion</translation>
    </message>
    <message>
      <source>Scroll</source>
      <translation>Scrollen</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>Suche</translation>
    </message>
    <message>
      <source>See “{} --help”.</source>
      <translation>Siehe „{} --help“.</translation>
    </message>
    <message>
      <source>Select a node, a group or an edge to see its properties.</source>
      <translation>Wählen Sie einen Knoten, eine Gruppe oder eine Kante, um die Eigenschaften zu sehen.</translation>
    </message>
    <message>
      <source>Select nothing</source>
      <translation>Auswahl aufheben</translation>
    </message>
    <message>
      <source>Select the node or the group to save first.</source>
      <translation>Wählen Sie zuerst den Knoten oder die Gruppe zum Speichern aus.</translation>
    </message>
    <message>
      <source>Selection</source>
      <translation>Auswahl</translation>
    </message>
    <message>
      <source>Sets how fast the stored statistics follow the batches in training.</source>
      <translation>Bestimmt, wie schnell die gespeicherten Statistiken im Training den Batches folgen.</translation>
    </message>
    <message>
      <source>Sets the precision that it computes in.</source>
      <translation>Bestimmt die Genauigkeit der Rechnung.</translation>
    </message>
    <message>
      <source>Sets what is subtracted from the count before dividing by it.</source>
      <translation>Bestimmt, was vor dem Teilen von der Anzahl abgezogen wird.</translation>
    </message>
    <message>
      <source>Several .ptd files hold different values for the same weights, which are missing until you pick one: {}</source>
      <translation>Mehrere .ptd-Dateien enthalten verschiedene Werte für dieselben Gewichte. Diese fehlen, bis Sie eine wählen: {}</translation>
    </message>
    <message>
      <source>Several tensors are named “{}”; this is the first.</source>
      <translation>Mehrere Tensoren heißen „{}“; dies ist der erste.</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>Shape</translation>
    </message>
    <message>
      <source>Shapes lost: %L1</source>
      <translation>Shapes verloren: %L1</translation>
    </message>
    <message>
      <source>Shapes may depend on the input “{}”, which was not given.</source>
      <translation>Shapes können von der Eingabe „{}“ abhängen, die nicht angegeben wurde.</translation>
    </message>
    <message>
      <source>Shards</source>
      <translation>Shards</translation>
    </message>
    <message>
      <source>Show All</source>
      <translation>Alles zeigen</translation>
    </message>
    <message>
      <source>Show Only the &amp;Neighbourhood</source>
      <translation>Nur die &amp;Umgebung zeigen</translation>
    </message>
    <message>
      <source>Show all</source>
      <translation>Alles zeigen</translation>
    </message>
    <message>
      <source>Show the version.</source>
      <translation>Die Version anzeigen.</translation>
    </message>
    <message>
      <source>Show this help.</source>
      <translation>Diese Hilfe anzeigen.</translation>
    </message>
    <message>
      <source>Shown</source>
      <translation>Angezeigt</translation>
    </message>
    <message>
      <source>Side to show</source>
      <translation>Angezeigte Seite</translation>
    </message>
    <message>
      <source>Signature</source>
      <translation>Signatur</translation>
    </message>
    <message>
      <source>Sim&amp;ple View</source>
      <translation>Einfac&amp;he Ansicht</translation>
    </message>
    <message>
      <source>Sine of each element.</source>
      <translation>Sinus jedes Elements.</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>Größe</translation>
    </message>
    <message>
      <source>Sizes and checks</source>
      <translation>Größen und Prüfungen</translation>
    </message>
    <message>
      <source>Skips elements</source>
      <translation>Überspringt Elemente</translation>
    </message>
    <message>
      <source>Slides learned filters over the input.</source>
      <translation>Schiebt gelernte Filter über die Eingabe.</translation>
    </message>
    <message>
      <source>Some entries are shown as plain bytes: only the program knows their type and shape.</source>
      <translation>Einige Einträge erscheinen als rohe Bytes: Nur das Programm kennt ihren Typ und Shape.</translation>
    </message>
    <message>
      <source>Some of the content is nested too deeply or repeated too often to be shown.</source>
      <translation>Ein Teil des Inhalts ist zu tief verschachtelt oder zu oft wiederholt, um angezeigt zu werden.</translation>
    </message>
    <message>
      <source>Some weights seem to be packed in a scheme that is not known, so the model may have more parameters.</source>
      <translation>Einige Gewichte scheinen nach einem unbekannten Schema gepackt zu sein, das Modell kann also mehr Parameter haben.</translation>
    </message>
    <message>
      <source>Source</source>
      <translation>Quelle</translation>
    </message>
    <message>
      <source>Source code</source>
      <translation>Quellcode</translation>
    </message>
    <message>
      <source>Source framework</source>
      <translation>Quell-Framework</translation>
    </message>
    <message>
      <source>Splits one dimension into several.</source>
      <translation>Teilt eine Dimension in mehrere auf.</translation>
    </message>
    <message>
      <source>Square root of each element.</source>
      <translation>Quadratwurzel jedes Elements.</translation>
    </message>
    <message>
      <source>Squeezes each element into the range from -1 to 1.</source>
      <translation>Staucht jedes Element in den Bereich von -1 bis 1.</translation>
    </message>
    <message>
      <source>Squeezes each element into the range from 0 to 1.</source>
      <translation>Staucht jedes Element in den Bereich von 0 bis 1.</translation>
    </message>
    <message>
      <source>Stack trace</source>
      <translation>Stacktrace</translation>
    </message>
    <message>
      <source>Stands for</source>
      <translation>Steht für</translation>
    </message>
    <message>
      <source>Start at these values, instead of the model's inputs.</source>
      <translation>Bei diesen Werten beginnen statt bei den Eingaben des Modells.</translation>
    </message>
    <message>
      <source>Statistics</source>
      <translation>Statistik</translation>
    </message>
    <message>
      <source>Statistics and charts are of the magnitudes.</source>
      <translation>Statistik und Diagramme beziehen sich auf die Beträge.</translation>
    </message>
    <message>
      <source>Statistics of the magnitudes</source>
      <translation>Statistik der Beträge</translation>
    </message>
    <message>
      <source>Std. deviation</source>
      <translation>Std.-Abw.</translation>
    </message>
    <message>
      <source>Step %1</source>
      <translation>Schritt %1</translation>
    </message>
    <message>
      <source>Stop stepping</source>
      <translation>Durchgehen beenden</translation>
    </message>
    <message>
      <source>Stops with an error.</source>
      <translation>Bricht mit einem Fehler ab.</translation>
    </message>
    <message>
      <source>Storage</source>
      <translation>Speicherart</translation>
    </message>
    <message>
      <source>Stored as</source>
      <translation>Gespeichert als</translation>
    </message>
    <message>
      <source>Stored as float, between dequantize and quantize.</source>
      <translation>Als Float gespeichert, zwischen Dequantisierung und Quantisierung.</translation>
    </message>
    <message>
      <source>Stored elements</source>
      <translation>Gespeicherte Elemente</translation>
    </message>
    <message>
      <source>Stored nodes</source>
      <translation>Gespeicherte Knoten</translation>
    </message>
    <message>
      <source>Stored nodes: {}. A double click shows them.</source>
      <translation>Gespeicherte Knoten: {}. Ein Doppelklick zeigt sie.</translation>
    </message>
    <message>
      <source>Stream</source>
      <translation>Stream</translation>
    </message>
    <message>
      <source>Streams</source>
      <translation>Streams</translation>
    </message>
    <message>
      <source>Stretches dimensions of size 1 to a larger size.</source>
      <translation>Erweitert Dimensionen der Größe 1 auf eine größere Länge.</translation>
    </message>
    <message>
      <source>Stride</source>
      <translation>Stride</translation>
    </message>
    <message>
      <source>Strides</source>
      <translation>Strides</translation>
    </message>
    <message>
      <source>Subgraphs</source>
      <translation>Subgraphen</translation>
    </message>
    <message>
      <source>Subtracts element by element.</source>
      <translation>Subtrahiert elementweise.</translation>
    </message>
    <message>
      <source>Subtracts the first operand from the second.</source>
      <translation>Subtrahiert den ersten Operanden vom zweiten.</translation>
    </message>
    <message>
      <source>Summary</source>
      <translation>Überblick</translation>
    </message>
    <message>
      <source>Sums products of the operands as the equation's subscripts say.</source>
      <translation>Summiert Produkte der Operanden gemäß den Indizes der Gleichung.</translation>
    </message>
    <message>
      <source>Swaps two dimensions.</source>
      <translation>Vertauscht zwei Dimensionen.</translation>
    </message>
    <message>
      <source>Synchronizes two streams.</source>
      <translation>Synchronisiert zwei Streams.</translation>
    </message>
    <message>
      <source>Table</source>
      <translation>Tabelle</translation>
    </message>
    <message>
      <source>Table or map</source>
      <translation>Tabelle oder Karte</translation>
    </message>
    <message>
      <source>Take the imaginary part of a complex tensor.</source>
      <translation>Den Imaginärteil eines komplexen Tensors nehmen.</translation>
    </message>
    <message>
      <source>Take the real numbers that a quantized tensor stands for.</source>
      <translation>Die reellen Zahlen nehmen, für die ein quantisierter Tensor steht.</translation>
    </message>
    <message>
      <source>Take the real part of a complex tensor.</source>
      <translation>Den Realteil eines komplexen Tensors nehmen.</translation>
    </message>
    <message>
      <source>Take this module, such as blocks.0.attn, or the node of this name.</source>
      <translation>Dieses Modul nehmen, etwa blocks.0.attn, oder den Knoten dieses Namens.</translation>
    </message>
    <message>
      <source>Take this one of several models in an archive, or of several files of weights.</source>
      <translation>Dieses von mehreren Modellen in einem Archiv nehmen, oder diese von mehreren Gewichtsdateien.</translation>
    </message>
    <message>
      <source>Taken where the condition is false.</source>
      <translation>Wird genommen, wo die Bedingung falsch ist.</translation>
    </message>
    <message>
      <source>Taken where the condition is true.</source>
      <translation>Wird genommen, wo die Bedingung wahr ist.</translation>
    </message>
    <message>
      <source>Takes a part of a tensor.</source>
      <translation>Nimmt einen Ausschnitt eines Tensors.</translation>
    </message>
    <message>
      <source>Takes a range of indices along a dimension.</source>
      <translation>Nimmt einen Indexbereich entlang einer Dimension.</translation>
    </message>
    <message>
      <source>Takes a tuple or a list apart.</source>
      <translation>Zerlegt ein Tupel oder eine Liste.</translation>
    </message>
    <message>
      <source>Takes one index of a dimension and removes that dimension.</source>
      <translation>Nimmt einen Index einer Dimension und entfernt diese Dimension.</translation>
    </message>
    <message>
      <source>Takes one item from a list, a tuple or a dictionary.</source>
      <translation>Nimmt einen Eintrag aus einer Liste, einem Tupel oder einem Dictionary.</translation>
    </message>
    <message>
      <source>Takes one tensor from a list.</source>
      <translation>Nimmt einen Tensor aus einer Liste.</translation>
    </message>
    <message>
      <source>Takes the largest element of each channel.</source>
      <translation>Nimmt das größte Element jedes Kanals.</translation>
    </message>
    <message>
      <source>Takes the largest element of each window.</source>
      <translation>Nimmt das größte Element jedes Fensters.</translation>
    </message>
    <message>
      <source>Takes the largest element of windows chosen to give the output size.</source>
      <translation>Nimmt das größte Element von Fenstern, die passend zur Ausgabegröße gewählt werden.</translation>
    </message>
    <message>
      <source>Takes the largest element or the mean of each window.</source>
      <translation>Nimmt das größte Element oder den Mittelwert jedes Fensters.</translation>
    </message>
    <message>
      <source>Takes the largest elements.</source>
      <translation>Nimmt die größten Elemente.</translation>
    </message>
    <message>
      <source>Takes the smallest elements.</source>
      <translation>Nimmt die kleinsten Elemente.</translation>
    </message>
    <message>
      <source>Takes whichever of its inputs was computed last.</source>
      <translation>Nimmt die Eingabe, die zuletzt berechnet wurde.</translation>
    </message>
    <message>
      <source>Task list</source>
      <translation>Task-Liste</translation>
    </message>
    <message>
      <source>Tells which elements are infinite.</source>
      <translation>Gibt an, welche Elemente unendlich sind.</translation>
    </message>
    <message>
      <source>Tells which elements are not a number.</source>
      <translation>Gibt an, welche Elemente keine Zahl sind.</translation>
    </message>
    <message>
      <source>Tensor</source>
      <translation>Tensor</translation>
    </message>
    <message>
      <source>Tensor {0} is not shown: it has more than {1} dimensions, which is the limit.</source>
      <translation>Der Tensor {0} wird nicht gezeigt: Er hat mehr als {1} Dimensionen, und das ist die Grenze.</translation>
    </message>
    <message>
      <source>Tensor {0} is shown as it is stored. {1}</source>
      <translation>Der Tensor {0} wird wie gespeichert angezeigt. {1}</translation>
    </message>
    <message>
      <source>Tensor {} is in several shards, and is counted for each.</source>
      <translation>Tensor {} liegt in mehreren Shards und wird für jeden gezählt.</translation>
    </message>
    <message>
      <source>Tensor {} needs an HDF5 filter plugin, which netlens does not load.</source>
      <translation>Tensor {} benötigt ein HDF5-Filter-Plugin, das netlens nicht lädt.</translation>
    </message>
    <message>
      <source>TensorFlow checkpoint</source>
      <translation>TensorFlow-Checkpoint</translation>
    </message>
    <message>
      <source>TensorFlow checkpoint, version 1</source>
      <translation>TensorFlow-Checkpoint, Version 1</translation>
    </message>
    <message>
      <source>TensorFlow graph</source>
      <translation>TensorFlow-Graph</translation>
    </message>
    <message>
      <source>Tensors</source>
      <translation>Tensoren</translation>
    </message>
    <message>
      <source>Tensors of type {} are listed, but netlens cannot read their values.</source>
      <translation>Tensoren des Typs {} werden aufgelistet, aber netlens kann ihre Werte nicht lesen.</translation>
    </message>
    <message>
      <source>Tensors: %1 of %2</source>
      <translation>Tensoren: %1 von %2</translation>
    </message>
    <message>
      <source>Tensors: {}</source>
      <translation>Tensoren: {}</translation>
    </message>
    <message>
      <source>Test cases</source>
      <translation>Testfälle</translation>
    </message>
    <message>
      <source>The Gaussian error function of each element.</source>
      <translation>Die gaußsche Fehlerfunktion jedes Elements.</translation>
    </message>
    <message>
      <source>The HDF5 program {0} cannot be started: {1}.</source>
      <translation>Das HDF5-Programm {0} kann nicht gestartet werden: {1}.</translation>
    </message>
    <message>
      <source>The JSON text is truncated or damaged.</source>
      <translation>Der JSON-Text ist abgeschnitten oder beschädigt.</translation>
    </message>
    <message>
      <source>The JSON text is truncated or damaged: {}</source>
      <translation>Der JSON-Text ist abgeschnitten oder beschädigt: {}</translation>
    </message>
    <message>
      <source>The archive has more than {} entries, which is the limit.</source>
      <translation>Das Archiv überschreitet die Grenze von {} Einträgen.</translation>
    </message>
    <message>
      <source>The archive holds compiled code (AOTInductor or ExecuTorch), which is only listed.</source>
      <translation>Das Archiv enthält kompilierten Code (AOTInductor oder ExecuTorch), der nur aufgelistet wird.</translation>
    </message>
    <message>
      <source>The archive is damaged: a compressed entry cannot be inflated.</source>
      <translation>Das Archiv ist beschädigt: Ein komprimierter Eintrag lässt sich nicht entpacken.</translation>
    </message>
    <message>
      <source>The archive is encrypted, or compressed by a method other than deflate.</source>
      <translation>Das Archiv ist verschlüsselt oder mit einem anderen Verfahren als Deflate komprimiert.</translation>
    </message>
    <message>
      <source>The archive is incomplete: it has no entry {}.</source>
      <translation>Das Archiv ist unvollständig: Der Eintrag {} fehlt.</translation>
    </message>
    <message>
      <source>The archive is truncated or damaged: its list of entries cannot be read.</source>
      <translation>Das Archiv ist abgeschnitten oder beschädigt: Sein Inhaltsverzeichnis ist nicht lesbar.</translation>
    </message>
    <message>
      <source>The array's header is damaged.</source>
      <translation>Der Header des Arrays ist beschädigt.</translation>
    </message>
    <message>
      <source>The backend has no such operator.</source>
      <translation>Das Backend hat keinen solchen Operator.</translation>
    </message>
    <message>
      <source>The bodies of all function calls would pass the limit for a file of this size, so some are shown closed.</source>
      <translation>Die Rümpfe aller Funktionsaufrufe würden die Grenze für eine Datei dieser Größe überschreiten, daher werden einige geschlossen angezeigt.</translation>
    </message>
    <message>
      <source>The boxes, by their coordinates.</source>
      <translation>Die Boxen, als Koordinaten.</translation>
    </message>
    <message>
      <source>The cache of earlier positions.</source>
      <translation>Der Cache früherer Positionen.</translation>
    </message>
    <message>
      <source>The cache with the new positions added.</source>
      <translation>Der Cache samt den neuen Positionen.</translation>
    </message>
    <message>
      <source>The carried values after the last turn, then what each turn gave, stacked.</source>
      <translation>Die weitergereichten Werte nach dem letzten Durchlauf, dann die gestapelten Ergebnisse aller Durchläufe.</translation>
    </message>
    <message>
      <source>The cell state to start with.</source>
      <translation>Der Zellzustand zu Beginn.</translation>
    </message>
    <message>
      <source>The code of the module “{}” cannot be followed, so it has no edges inside.</source>
      <translation>Der Code des Moduls „{}“ lässt sich nicht verfolgen, daher hat es innen keine Kanten.</translation>
    </message>
    <message>
      <source>The compiler rearranged the weights in an undocumented way, so their elements are not shown.</source>
      <translation>Der Compiler hat die Gewichte auf undokumentierte Weise umgeordnet, daher werden ihre Elemente nicht angezeigt.</translation>
    </message>
    <message>
      <source>The condition.</source>
      <translation>Die Bedingung.</translation>
    </message>
    <message>
      <source>The conversion: {}.</source>
      <translation>Die Konvertierung: {}.</translation>
    </message>
    <message>
      <source>The coordinates to sample at, from -1 to 1.</source>
      <translation>Die Koordinaten zum Abtasten, von -1 bis 1.</translation>
    </message>
    <message>
      <source>The cosine or sine of the angles at each position.</source>
      <translation>Kosinus oder Sinus der Winkel an jeder Position.</translation>
    </message>
    <message>
      <source>The data of tensor {} does not fit its shape and type.</source>
      <translation>Die Daten des Tensors {} passen nicht zu seinem Shape und Typ.</translation>
    </message>
    <message>
      <source>The data of tensor {} is not in the file.</source>
      <translation>Die Daten des Tensors {} sind nicht in der Datei.</translation>
    </message>
    <message>
      <source>The debug buffer is too short: it is cut off, or belongs to another run.</source>
      <translation>Der Debug-Puffer ist zu kurz: Er ist abgeschnitten oder gehört zu einem anderen Lauf.</translation>
    </message>
    <message>
      <source>The debug information is damaged, so some nodes have no source line.</source>
      <translation>Die Debug-Informationen sind beschädigt, daher haben manche Knoten keine Quellzeile.</translation>
    </message>
    <message>
      <source>The debug information is too large to read in full, so some nodes have no source line.</source>
      <translation>Die Debug-Informationen sind zu groß, um sie ganz zu lesen, daher haben manche Knoten keine Quellzeile.</translation>
    </message>
    <message>
      <source>The delegates' content cannot be read to compare it.</source>
      <translation>Der Inhalt der Delegates lässt sich nicht zum Vergleich lesen.</translation>
    </message>
    <message>
      <source>The description of tensor {} is damaged, so it is not shown.</source>
      <translation>Die Beschreibung des Tensors {} ist beschädigt, daher wird er nicht angezeigt.</translation>
    </message>
    <message>
      <source>The diagonal at which it cuts, counted up from the main one.</source>
      <translation>Die Diagonale, an der geschnitten wird, von der Hauptdiagonale aufwärts gezählt.</translation>
    </message>
    <message>
      <source>The difference of complex tensors is not shown.</source>
      <translation>Die Differenz komplexer Tensoren wird nicht angezeigt.</translation>
    </message>
    <message>
      <source>The differences between neighbours along a dimension.</source>
      <translation>Die Differenzen zwischen Nachbarn entlang einer Dimension.</translation>
    </message>
    <message>
      <source>The dimension to work along; a negative one counts from the end.</source>
      <translation>Die Dimension, entlang der gearbeitet wird; eine negative zählt vom Ende.</translation>
    </message>
    <message>
      <source>The dimensions to work on.</source>
      <translation>Die Dimensionen, auf denen gearbeitet wird.</translation>
    </message>
    <message>
      <source>The direction in which it runs.</source>
      <translation>Die Richtung, in der es läuft.</translation>
    </message>
    <message>
      <source>The distance between the window's elements.</source>
      <translation>Der Abstand zwischen den Elementen des Fensters.</translation>
    </message>
    <message>
      <source>The distance from one element of the range to the next.</source>
      <translation>Der Abstand von einem Element des Bereichs zum nächsten.</translation>
    </message>
    <message>
      <source>The dump was written by another program than this model.</source>
      <translation>Der Dump stammt von einem anderen Programm als diesem Modell.</translation>
    </message>
    <message>
      <source>The element type of the result.</source>
      <translation>Der Elementtyp des Ergebnisses.</translation>
    </message>
    <message>
      <source>The elements to write.</source>
      <translation>Die Elemente, die geschrieben werden.</translation>
    </message>
    <message>
      <source>The event on which the two streams meet.</source>
      <translation>Das Ereignis, an dem sich die beiden Streams treffen.</translation>
    </message>
    <message>
      <source>The factor for each channel.</source>
      <translation>Der Faktor für jeden Kanal.</translation>
    </message>
    <message>
      <source>The factor for negative elements.</source>
      <translation>Der Faktor für negative Elemente.</translation>
    </message>
    <message>
      <source>The factors by which the sizes change.</source>
      <translation>Die Faktoren, um die sich die Größen ändern.</translation>
    </message>
    <message>
      <source>The file cannot be read: {}.</source>
      <translation>Die Datei kann nicht gelesen werden: {}.</translation>
    </message>
    <message>
      <source>The file cannot be written: {}.</source>
      <translation>Die Datei kann nicht geschrieben werden: {}.</translation>
    </message>
    <message>
      <source>The file does not hold this tensor's values.</source>
      <translation>Die Datei enthält die Werte dieses Tensors nicht.</translation>
    </message>
    <message>
      <source>The file does not tell parameters from buffers, so their names and types decide.</source>
      <translation>Die Datei unterscheidet Parameter nicht von Buffern, daher entscheiden Namen und Typen.</translation>
    </message>
    <message>
      <source>The file expands to more than {}, which is the limit for one of its size.</source>
      <translation>Die Datei ergibt entpackt mehr als {}, die Grenze für eine Datei dieser Größe.</translation>
    </message>
    <message>
      <source>The file has changed on disk since it was opened.</source>
      <translation>Die Datei wurde seit dem Öffnen auf dem Datenträger geändert.</translation>
    </message>
    <message>
      <source>The file has no rows with a name and a number.</source>
      <translation>Die Datei hat keine Zeilen mit einem Namen und einer Zahl.</translation>
    </message>
    <message>
      <source>The file holds no graph to draw.</source>
      <translation>Die Datei enthält keinen Graphen, der sich zeichnen ließe.</translation>
    </message>
    <message>
      <source>The file holds no graph.</source>
      <translation>Die Datei enthält keinen Graphen.</translation>
    </message>
    <message>
      <source>The file is damaged: a subgraph belongs to two nodes.</source>
      <translation>Die Datei ist beschädigt: Ein Subgraph gehört zu zwei Knoten.</translation>
    </message>
    <message>
      <source>The file is damaged: a tensor's sizes or their order make no sense.</source>
      <translation>Die Datei ist beschädigt: Die Größen eines Tensors oder ihre Reihenfolge sind ungültig.</translation>
    </message>
    <message>
      <source>The file is damaged: a value is its own source.</source>
      <translation>Die Datei ist beschädigt: Ein Wert ist seine eigene Quelle.</translation>
    </message>
    <message>
      <source>The file is damaged: it holds no module.</source>
      <translation>Die Datei ist beschädigt: Sie enthält kein Modul.</translation>
    </message>
    <message>
      <source>The file is damaged: it refers to item {0} of a list of {1}.</source>
      <translation>Die Datei ist beschädigt: Sie verweist auf Element {0} einer Liste der Länge {1}.</translation>
    </message>
    <message>
      <source>The file is damaged: its alignment is {}.</source>
      <translation>Die Datei ist beschädigt: Ihre Ausrichtung ist {}.</translation>
    </message>
    <message>
      <source>The file is damaged: its metadata has a value of the unknown type {}.</source>
      <translation>Die Datei ist beschädigt: Ihre Metadaten enthalten einen Wert des unbekannten Typs {}.</translation>
    </message>
    <message>
      <source>The file is damaged: its partition table does not fit it.</source>
      <translation>Die Datei ist beschädigt: Ihre Partitionstabelle passt nicht zu ihr.</translation>
    </message>
    <message>
      <source>The file is damaged: its pickle cannot be read.</source>
      <translation>Die Datei ist beschädigt: Ihr Pickle ist nicht lesbar.</translation>
    </message>
    <message>
      <source>The file is damaged: its program has no graph.</source>
      <translation>Die Datei ist beschädigt: Ihr Programm hat keinen Graphen.</translation>
    </message>
    <message>
      <source>The file is damaged: its table of tensors cannot be read.</source>
      <translation>Die Datei ist beschädigt: Ihre Tensortabelle ist nicht lesbar.</translation>
    </message>
    <message>
      <source>The file is damaged: two layers or ports have the id {}.</source>
      <translation>Die Datei ist beschädigt: Zwei Schichten oder Ports haben die ID {}.</translation>
    </message>
    <message>
      <source>The file is damaged: value {} is used but not defined.</source>
      <translation>Die Datei ist beschädigt: Der Wert {} wird verwendet, ist aber nicht definiert.</translation>
    </message>
    <message>
      <source>The file is empty.</source>
      <translation>Die Datei ist leer.</translation>
    </message>
    <message>
      <source>The file is truncated or damaged at line {0}: {1}</source>
      <translation>Die Datei ist in Zeile {0} abgeschnitten oder beschädigt: {1}</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: a record is cut short.</source>
      <translation>Die Datei ist abgeschnitten oder beschädigt: Ein Datensatz ist unvollständig.</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: it lacks the header of ExecuTorch data.</source>
      <translation>Die Datei ist abgeschnitten oder beschädigt: Der Header der ExecuTorch-Daten fehlt.</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: its HDF5 structure cannot be read.</source>
      <translation>Die Datei ist abgeschnitten oder beschädigt: Ihre HDF5-Struktur kann nicht gelesen werden.</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: its flatbuffer is not valid.</source>
      <translation>Die Datei ist abgeschnitten oder beschädigt: Ihr FlatBuffer ist ungültig.</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: its protobuf data cannot be parsed.</source>
      <translation>Die Datei ist abgeschnitten oder beschädigt: Ihre Protobuf-Daten sind nicht lesbar.</translation>
    </message>
    <message>
      <source>The file is truncated or damaged: {0} bytes at offset {1} lie past the end of a part of {2} bytes.</source>
      <translation>Die Datei ist abgeschnitten oder beschädigt: {0} Bytes bei Offset {1} liegen hinter dem Ende eines Teils von {2} Bytes.</translation>
    </message>
    <message>
      <source>The file is truncated: it ends inside a pickle.</source>
      <translation>Die Datei ist abgeschnitten: Sie endet mitten in einem Pickle.</translation>
    </message>
    <message>
      <source>The file lacks the elements of some or all of its weights.</source>
      <translation>Der Datei fehlen die Elemente einiger oder aller Gewichte.</translation>
    </message>
    <message>
      <source>The file leaves some sizes open. To work them out, use --infer, or give fixed sizes with --input.</source>
      <translation>Die Datei lässt einige Größen offen. Mit --infer werden sie abgeleitet, mit --input geben Sie feste Größen an.</translation>
    </message>
    <message>
      <source>The file on disk has changed; this is its earlier version. %1</source>
      <translation>Die Datei auf dem Datenträger wurde geändert; dies ist ihre frühere Fassung. %1</translation>
    </message>
    <message>
      <source>The file repeats its own parts more often than the limit for one of its size allows.</source>
      <translation>Die Datei wiederholt ihre eigenen Teile öfter, als die Grenze für ihre Größe erlaubt.</translation>
    </message>
    <message>
      <source>The file says that it has {} layers. The lines after those are not shown.</source>
      <translation>Die Datei gibt {} Schichten an. Die Zeilen danach werden nicht gezeigt.</translation>
    </message>
    <message>
      <source>The file to write.</source>
      <translation>Die zu schreibende Datei.</translation>
    </message>
    <message>
      <source>The file to write: .svg, .png, .pdf, .dot, or .json for the geometry.</source>
      <translation>Die Ausgabedatei: .svg, .png, .pdf, .dot oder .json für die Geometrie.</translation>
    </message>
    <message>
      <source>The file's tensors have more than {} elements together, which is the limit for a file of this size.</source>
      <translation>Die Tensoren der Datei haben zusammen mehr als {} Elemente; das ist die Grenze für eine Datei dieser Größe.</translation>
    </message>
    <message>
      <source>The files cannot be compared. %1</source>
      <translation>Die Dateien können nicht verglichen werden. %1</translation>
    </message>
    <message>
      <source>The files differ in parts that netlens does not interpret: {}.</source>
      <translation>Die Dateien unterscheiden sich in Teilen, die netlens nicht auswertet: {}.</translation>
    </message>
    <message>
      <source>The first of the dimensions that are taken together.</source>
      <translation>Die erste der Dimensionen, die zusammengenommen werden.</translation>
    </message>
    <message>
      <source>The first operand.</source>
      <translation>Der erste Operand.</translation>
    </message>
    <message>
      <source>The first section does not give the size of the input.</source>
      <translation>Der erste Abschnitt gibt die Größe der Eingabe nicht an.</translation>
    </message>
    <message>
      <source>The first that did not is “{}”.</source>
      <translation>Der erste ohne Treffer ist „{}“.</translation>
    </message>
    <message>
      <source>The first that is not is “{}”.</source>
      <translation>Der erste, der fehlt, ist „{}“.</translation>
    </message>
    <message>
      <source>The folder holds more than {} files, which is the limit.</source>
      <translation>Der Ordner enthält mehr als {} Dateien; das ist die Grenze.</translation>
    </message>
    <message>
      <source>The function that is applied as part of it.</source>
      <translation>Die Funktion, die dabei angewendet wird.</translation>
    </message>
    <message>
      <source>The function {} calls itself or nests too deeply, so a call of it is shown closed.</source>
      <translation>Die Funktion {} ruft sich selbst auf oder ist zu tief verschachtelt, daher bleibt ein Aufruf geschlossen.</translation>
    </message>
    <message>
      <source>The graph has no inputs.</source>
      <translation>Der Graph hat keine Eingaben.</translation>
    </message>
    <message>
      <source>The graph that runs at each turn.</source>
      <translation>Der Graph, der in jedem Durchlauf läuft.</translation>
    </message>
    <message>
      <source>The graph that runs if the condition is false.</source>
      <translation>Der Graph, der läuft, wenn die Bedingung falsch ist.</translation>
    </message>
    <message>
      <source>The graph that runs if the condition is true.</source>
      <translation>Der Graph, der läuft, wenn die Bedingung wahr ist.</translation>
    </message>
    <message>
      <source>The height or width of the result.</source>
      <translation>Höhe oder Breite des Ergebnisses.</translation>
    </message>
    <message>
      <source>The height, width and scale of each image.</source>
      <translation>Höhe, Breite und Maßstab jedes Bildes.</translation>
    </message>
    <message>
      <source>The hidden state at every step.</source>
      <translation>Der verborgene Zustand in jedem Schritt.</translation>
    </message>
    <message>
      <source>The hidden state to start with.</source>
      <translation>Der verborgene Zustand zu Beginn.</translation>
    </message>
    <message>
      <source>The initial state, then the tensors to slice.</source>
      <translation>Der Anfangszustand, dann die zu zerlegenden Tensoren.</translation>
    </message>
    <message>
      <source>The input “{0}” has the size {1} on axis {2}, but the model takes at least {3}.</source>
      <translation>Die Eingabe „{0}“ hat auf Achse {2} die Größe {1}, aber das Modell braucht mindestens {3}.</translation>
    </message>
    <message>
      <source>The input “{0}” has the size {1} on axis {2}, but the model takes at most {3}.</source>
      <translation>Die Eingabe „{0}“ hat auf Achse {2} die Größe {1}, aber das Modell nimmt höchstens {3} an.</translation>
    </message>
    <message>
      <source>The input “{0}” has the size {1} on axis {2}, which is not of the form {3}.</source>
      <translation>Die Eingabe „{0}“ hat auf Achse {2} die Größe {1}, die nicht die Form {3} hat.</translation>
    </message>
    <message>
      <source>The input “{0}” must fit the type that the file gives it, {1}.</source>
      <translation>Die Eingabe „{0}“ muss zu dem Typ passen, den die Datei vorgibt: {1}.</translation>
    </message>
    <message>
      <source>The keys that the queries are matched with.</source>
      <translation>Die Keys, mit denen die Queries verglichen werden.</translation>
    </message>
    <message>
      <source>The language changes when netlens restarts. Restart now, with the same files?</source>
      <translation>Die Sprache ändert sich beim nächsten Start von netlens. Jetzt mit denselben Dateien neu starten?</translation>
    </message>
    <message>
      <source>The last cell state.</source>
      <translation>Der letzte Zellzustand.</translation>
    </message>
    <message>
      <source>The last hidden state.</source>
      <translation>Der letzte verborgene Zustand.</translation>
    </message>
    <message>
      <source>The last of the dimensions that are taken together.</source>
      <translation>Die letzte der Dimensionen, die zusammengenommen werden.</translation>
    </message>
    <message>
      <source>The layer refers to layer {}, which does not come before it.</source>
      <translation>Die Schicht verweist auf Schicht {}, die nicht vor ihr steht.</translation>
    </message>
    <message>
      <source>The layout program {0} cannot be started: {1}.</source>
      <translation>Das Layout-Programm {0} lässt sich nicht starten: {1}.</translation>
    </message>
    <message>
      <source>The learned filters.</source>
      <translation>Die gelernten Filter.</translation>
    </message>
    <message>
      <source>The learned weight matrix.</source>
      <translation>Die gelernte Gewichtsmatrix.</translation>
    </message>
    <message>
      <source>The length of each sequence, less one.</source>
      <translation>Die Länge jeder Sequenz, minus eins.</translation>
    </message>
    <message>
      <source>The link {} is not followed.</source>
      <translation>Der Verknüpfung {} wird nicht gefolgt.</translation>
    </message>
    <message>
      <source>The list of tensors.</source>
      <translation>Die Liste von Tensoren.</translation>
    </message>
    <message>
      <source>The lower limit.</source>
      <translation>Die untere Grenze.</translation>
    </message>
    <message>
      <source>The mean that it normalizes with.</source>
      <translation>Der Mittelwert, mit dem normalisiert wird.</translation>
    </message>
    <message>
      <source>The message to stop with if the check fails.</source>
      <translation>Die Meldung, mit der abgebrochen wird, wenn die Prüfung fehlschlägt.</translation>
    </message>
    <message>
      <source>The method or graph to draw, instead of the first.</source>
      <translation>Diese Methode oder diesen Graphen statt des ersten zeichnen.</translation>
    </message>
    <message>
      <source>The model has more than {} nodes, which is the limit.</source>
      <translation>Das Modell überschreitet die Grenze von {} Knoten.</translation>
    </message>
    <message>
      <source>The model has no graph to lay a recording on.</source>
      <translation>Das Modell hat keinen Graphen, dem sich eine Aufzeichnung zuordnen ließe.</translation>
    </message>
    <message>
      <source>The model has no input “{0}”. Its inputs are: {1}.</source>
      <translation>Das Modell hat keine Eingabe „{0}“. Seine Eingaben sind: {1}.</translation>
    </message>
    <message>
      <source>The model has no inputs.</source>
      <translation>Das Modell hat keine Eingaben.</translation>
    </message>
    <message>
      <source>The model is encrypted.</source>
      <translation>Das Modell ist verschlüsselt.</translation>
    </message>
    <message>
      <source>The model nests more than {} levels deep, which is the limit.</source>
      <translation>Das Modell überschreitet die Grenze von {} Verschachtelungsebenen.</translation>
    </message>
    <message>
      <source>The model's loops nest too deeply, or its lists are too long, to infer its shapes.</source>
      <translation>Die Schleifen des Modells sind zu tief verschachtelt oder seine Listen zu lang, um die Shapes abzuleiten.</translation>
    </message>
    <message>
      <source>The model's protobuf messages nest more than {} levels deep, which is the limit; a subgraph takes three.</source>
      <translation>Die Protobuf-Nachrichten des Modells sind mehr als {} Ebenen tief verschachtelt, und das ist die Grenze; ein Teilgraph braucht drei.</translation>
    </message>
    <message>
      <source>The model's structure takes more than {} of memory, which is the limit.</source>
      <translation>Die Struktur des Modells überschreitet die Speichergrenze von {}.</translation>
    </message>
    <message>
      <source>The models may differ: no differences were found, but not everything could be compared.</source>
      <translation>Die Modelle können verschieden sein: Es wurden keine Unterschiede gefunden, aber nicht alles ließ sich vergleichen.</translation>
    </message>
    <message>
      <source>The most turns that it makes.</source>
      <translation>Die Höchstzahl der Durchläufe.</translation>
    </message>
    <message>
      <source>The new one looks incomplete; File &gt; Reload shows it anyway.</source>
      <translation>Die neue scheint unvollständig; Datei &gt; Neu laden zeigt sie trotzdem.</translation>
    </message>
    <message>
      <source>The new sizes; -1 stands for what is left over.</source>
      <translation>Die neuen Größen; -1 steht für den Rest.</translation>
    </message>
    <message>
      <source>The node “{0}” ({1}) cannot run on these inputs.</source>
      <translation>Der Knoten „{0}“ ({1}) lässt sich mit diesen Eingaben nicht ausführen.</translation>
    </message>
    <message>
      <source>The norm of the elements along dimensions.</source>
      <translation>Die Norm der Elemente entlang von Dimensionen.</translation>
    </message>
    <message>
      <source>The number of attention heads.</source>
      <translation>Die Anzahl der Attention-Köpfe.</translation>
    </message>
    <message>
      <source>The number of bits in each quantized value.</source>
      <translation>Die Anzahl der Bits je quantisiertem Wert.</translation>
    </message>
    <message>
      <source>The number of channels in each group.</source>
      <translation>Die Anzahl der Kanäle in jeder Gruppe.</translation>
    </message>
    <message>
      <source>The number of classes.</source>
      <translation>Die Anzahl der Klassen.</translation>
    </message>
    <message>
      <source>The number of groups that the channels are split into.</source>
      <translation>Die Anzahl der Gruppen, in die die Kanäle aufgeteilt werden.</translation>
    </message>
    <message>
      <source>The number of heads of the keys and values.</source>
      <translation>Die Anzahl der Köpfe der Keys und Values.</translation>
    </message>
    <message>
      <source>The number of leading dimensions that are a batch.</source>
      <translation>Die Anzahl der vorderen Dimensionen, die einen Batch bilden.</translation>
    </message>
    <message>
      <source>The number of operands.</source>
      <translation>Die Anzahl der Operanden.</translation>
    </message>
    <message>
      <source>The number of output channels.</source>
      <translation>Die Anzahl der Ausgabekanäle.</translation>
    </message>
    <message>
      <source>The number of pieces.</source>
      <translation>Die Anzahl der Teile.</translation>
    </message>
    <message>
      <source>The number of samples along each side of a bin.</source>
      <translation>Die Anzahl der Abtastpunkte entlang jeder Seite einer Zelle.</translation>
    </message>
    <message>
      <source>The number of stacked layers.</source>
      <translation>Die Anzahl der gestapelten Layer.</translation>
    </message>
    <message>
      <source>The numbers are means of {} runs.</source>
      <translation>Die Zahlen sind Mittelwerte aus {} Läufen.</translation>
    </message>
    <message>
      <source>The operands, in order.</source>
      <translation>Die Operanden, der Reihe nach.</translation>
    </message>
    <message>
      <source>The operator cannot take the shapes that reach it.</source>
      <translation>Der Operator kann die Shapes, die ihn erreichen, nicht verarbeiten.</translation>
    </message>
    <message>
      <source>The operator {} is custom or new, so netlens does not know what it computes.</source>
      <translation>Der Operator {} ist benutzerdefiniert oder neu, daher weiß netlens nicht, was er berechnet.</translation>
    </message>
    <message>
      <source>The operator {} is not known, so its arguments are numbered.</source>
      <translation>Der Operator {} ist unbekannt, daher sind seine Argumente nummeriert.</translation>
    </message>
    <message>
      <source>The operator {} is not known, so its cost is not counted.</source>
      <translation>Der Operator {} ist nicht bekannt, daher wird sein Aufwand nicht gezählt.</translation>
    </message>
    <message>
      <source>The operator {} is not known, so its edges are a guess and its attributes are not shown.</source>
      <translation>Der Operator {} ist unbekannt, daher sind seine Kanten geraten und seine Attribute werden nicht angezeigt.</translation>
    </message>
    <message>
      <source>The option “{}” needs a value.</source>
      <translation>Die Option „{}“ braucht einen Wert.</translation>
    </message>
    <message>
      <source>The option “{}” takes no value.</source>
      <translation>Die Option „{}“ nimmt keinen Wert an.</translation>
    </message>
    <message>
      <source>The order in which the dimensions are stored.</source>
      <translation>Die Reihenfolge, in der die Dimensionen gespeichert sind.</translation>
    </message>
    <message>
      <source>The order of the norm: 1 sums magnitudes, and 2 is the Euclidean length.</source>
      <translation>Die Ordnung der Norm: 1 summiert Beträge, 2 ist die euklidische Länge.</translation>
    </message>
    <message>
      <source>The output {} is a sparse or composite tensor, and is not shown.</source>
      <translation>Die Ausgabe {} ist ein dünnbesetzter oder zusammengesetzter Tensor und wird nicht gezeigt.</translation>
    </message>
    <message>
      <source>The overlap above which a box is dropped.</source>
      <translation>Die Überlappung, ab der eine Box verworfen wird.</translation>
    </message>
    <message>
      <source>The package's manifest names no model.</source>
      <translation>Das Manifest des Pakets nennt kein Modell.</translation>
    </message>
    <message>
      <source>The part does not read “{}”, so it cannot be an input.</source>
      <translation>Der Teil liest „{}“ nicht, daher kann es keine Eingabe sein.</translation>
    </message>
    <message>
      <source>The part has no nodes.</source>
      <translation>Der Teil hat keine Knoten.</translation>
    </message>
    <message>
      <source>The part lies in several subgraphs. Take the node that holds them, or only one.</source>
      <translation>Der Teil liegt in mehreren Subgraphen. Nehmen Sie den Knoten, der sie enthält, oder nur einen davon.</translation>
    </message>
    <message>
      <source>The part needs the node that computes “{}”, so that cannot be an input.</source>
      <translation>Der Teil braucht den Knoten, der „{}“ berechnet, daher kann das keine Eingabe sein.</translation>
    </message>
    <message>
      <source>The part needs the tensor {}, whose data was not found.</source>
      <translation>Der Teil braucht den Tensor {}, dessen Daten nicht gefunden wurden.</translation>
    </message>
    <message>
      <source>The part of the input to resample, in the mode that crops.</source>
      <translation>Der Teil der Eingabe, der im zuschneidenden Modus abgetastet wird.</translation>
    </message>
    <message>
      <source>The pickle takes more than {} of memory, which is the limit.</source>
      <translation>Das Pickle überschreitet die Speichergrenze von {}.</translation>
    </message>
    <message>
      <source>The picture would be {0:.0f} × {1:.0f} pixels; the limit is {2} in all and {3} a side. Use a smaller scale (--scale {4:.2g}), fold groups, or export SVG.</source>
      <translation>Das Bild hätte {0:.0f} × {1:.0f} Pixel; die Grenze liegt bei {2} insgesamt und {3} pro Seite. Verwenden Sie einen kleineren Maßstab (--scale {4:.2g}), klappen Sie Gruppen zu oder exportieren Sie SVG.</translation>
    </message>
    <message>
      <source>The picture would take more than {} pages. Use a smaller scale (--scale), or fold groups.</source>
      <translation>Das Bild hätte mehr als {} Seiten. Verwenden Sie einen kleineren Maßstab (--scale) oder klappen Sie Gruppen zu.</translation>
    </message>
    <message>
      <source>The position of each token.</source>
      <translation>Die Position jedes Tokens.</translation>
    </message>
    <message>
      <source>The positions of the chosen elements.</source>
      <translation>Die Positionen der gewählten Elemente.</translation>
    </message>
    <message>
      <source>The positions to read or write.</source>
      <translation>Die Positionen, die gelesen oder geschrieben werden.</translation>
    </message>
    <message>
      <source>The power to raise to.</source>
      <translation>Der Exponent.</translation>
    </message>
    <message>
      <source>The predicted offsets of the boxes.</source>
      <translation>Die vorhergesagten Verschiebungen der Boxen.</translation>
    </message>
    <message>
      <source>The profile has no times of operators.</source>
      <translation>Das Profil enthält keine Zeiten von Operatoren.</translation>
    </message>
    <message>
      <source>The quantized value that stands for zero.</source>
      <translation>Der quantisierte Wert, der für null steht.</translation>
    </message>
    <message>
      <source>The queries.</source>
      <translation>Die Queries.</translation>
    </message>
    <message>
      <source>The recording holds no tensors.</source>
      <translation>Die Aufzeichnung enthält keine Tensoren.</translation>
    </message>
    <message>
      <source>The relative error of each value, in order of execution.
The line is the tolerance.</source>
      <translation>Der relative Fehler jedes Werts in Ausführungsreihenfolge.
Die Linie ist die Toleranz.</translation>
    </message>
    <message>
      <source>The relative error that is no divergence, such as 1e-3</source>
      <translation>Der relative Fehler, der noch keine Abweichung ist, etwa 1e-3</translation>
    </message>
    <message>
      <source>The relative error that is no divergence. Without it, the types decide.</source>
      <translation>Der relative Fehler, der noch keine Abweichung ist. Ohne Angabe entscheiden die Typen.</translation>
    </message>
    <message>
      <source>The remainder of dividing, element by element.</source>
      <translation>Der Rest der Division, Element für Element.</translation>
    </message>
    <message>
      <source>The result.</source>
      <translation>Das Ergebnis.</translation>
    </message>
    <message>
      <source>The results, in order.</source>
      <translation>Die Ergebnisse, der Reihe nach.</translation>
    </message>
    <message>
      <source>The rows of tensor {} are not whole blocks, so it is not read.</source>
      <translation>Die Zeilen des Tensors {} bestehen nicht aus ganzen Blöcken, daher wird er nicht gelesen.</translation>
    </message>
    <message>
      <source>The rule that works out the padding, if it is not given in numbers.</source>
      <translation>Die Regel, aus der das Padding folgt, wenn es nicht in Zahlen angegeben ist.</translation>
    </message>
    <message>
      <source>The runs had different inputs: {}.</source>
      <translation>Die Läufe hatten verschiedene Eingaben: {}.</translation>
    </message>
    <message>
      <source>The same elements in another shape.</source>
      <translation>Dieselben Elemente in einem anderen Shape.</translation>
    </message>
    <message>
      <source>The same tensor, stored in the requested memory order.</source>
      <translation>Derselbe Tensor, im verlangten Speicherlayout abgelegt.</translation>
    </message>
    <message>
      <source>The sample cannot be written to the cache folder.</source>
      <translation>Das Beispiel lässt sich nicht in den Cache-Ordner schreiben.</translation>
    </message>
    <message>
      <source>The sample that each one belongs to.</source>
      <translation>Das Beispiel, zu dem jedes gehört.</translation>
    </message>
    <message>
      <source>The score below which a box is dropped.</source>
      <translation>Die Bewertung, unter der eine Box verworfen wird.</translation>
    </message>
    <message>
      <source>The score of each box for each class.</source>
      <translation>Die Bewertung jeder Box für jede Klasse.</translation>
    </message>
    <message>
      <source>The scores of the queries against the keys.</source>
      <translation>Die Scores der Queries gegenüber den Keys.</translation>
    </message>
    <message>
      <source>The second operand.</source>
      <translation>Der zweite Operand.</translation>
    </message>
    <message>
      <source>The seed of the random numbers.</source>
      <translation>Der Startwert der Zufallszahlen.</translation>
    </message>
    <message>
      <source>The shape of “{}” is not known, and some tools refuse a model without it.</source>
      <translation>Die Shape von „{}“ ist unbekannt, und manche Werkzeuge lehnen ein Modell ohne sie ab.</translation>
    </message>
    <message>
      <source>The shapes differ: {0} and {1}.</source>
      <translation>Die Shapes unterscheiden sich: {0} und {1}.</translation>
    </message>
    <message>
      <source>The share of elements that is zeroed in training.</source>
      <translation>Der Anteil der Elemente, der im Training auf null gesetzt wird.</translation>
    </message>
    <message>
      <source>The size of a block.</source>
      <translation>Die Größe eines Blocks.</translation>
    </message>
    <message>
      <source>The size of the hidden state.</source>
      <translation>Die Größe des verborgenen Zustands.</translation>
    </message>
    <message>
      <source>The size of the picture; 1 is a pixel for each unit.</source>
      <translation>Die Größe des Bildes; 1 ist ein Pixel pro Einheit.</translation>
    </message>
    <message>
      <source>The size of the window.</source>
      <translation>Die Größe des Fensters.</translation>
    </message>
    <message>
      <source>The sizes of the last dimensions, over which it normalizes.</source>
      <translation>Die Größen der letzten Dimensionen, über die normalisiert wird.</translation>
    </message>
    <message>
      <source>The sizes of the pieces.</source>
      <translation>Die Größen der Teile.</translation>
    </message>
    <message>
      <source>The sizes of the result.</source>
      <translation>Die Größen des Ergebnisses.</translation>
    </message>
    <message>
      <source>The sizes that the input had.</source>
      <translation>Die Größen, die die Eingabe hatte.</translation>
    </message>
    <message>
      <source>The sparse tensor stores more than {} elements, which is the limit.</source>
      <translation>Der Sparse-Tensor überschreitet die Grenze von {} gespeicherten Elementen.</translation>
    </message>
    <message>
      <source>The sparse tensor's indices do not fit its values or its shape.</source>
      <translation>Die Indizes des Sparse-Tensors passen nicht zu seinen Werten oder seinem Shape.</translation>
    </message>
    <message>
      <source>The step between two quantized values of the tensor that it is named after.</source>
      <translation>Der Abstand zweier quantisierter Werte des Tensors, nach dem es benannt ist.</translation>
    </message>
    <message>
      <source>The step between two quantized values.</source>
      <translation>Der Abstand zweier quantisierter Werte.</translation>
    </message>
    <message>
      <source>The subgraph {} is not in the file, or is shown elsewhere.</source>
      <translation>Der Subgraph {} ist nicht in der Datei oder wird an anderer Stelle angezeigt.</translation>
    </message>
    <message>
      <source>The subscripts of the operands and of the result.</source>
      <translation>Die Indizes der Operanden und des Ergebnisses.</translation>
    </message>
    <message>
      <source>The sum before it is normalized.</source>
      <translation>Die Summe vor der Normalisierung.</translation>
    </message>
    <message>
      <source>The table holds a million rows and columns at a time. Type an index to reach the rest.</source>
      <translation>Die Tabelle fasst jeweils eine Million Zeilen und Spalten. Geben Sie einen Index ein, um den Rest zu erreichen.</translation>
    </message>
    <message>
      <source>The table, with one row for each index.</source>
      <translation>Die Tabelle, mit einer Zeile je Index.</translation>
    </message>
    <message>
      <source>The tensor claims {0} elements but stores only {1}.</source>
      <translation>Der Tensor gibt {0} Elemente an, speichert aber nur {1}.</translation>
    </message>
    <message>
      <source>The tensor is not complex.</source>
      <translation>Der Tensor ist nicht komplex.</translation>
    </message>
    <message>
      <source>The tensor that it works on.</source>
      <translation>Der Tensor, der verarbeitet wird.</translation>
    </message>
    <message>
      <source>The tensor that the result is written to.</source>
      <translation>Der Tensor, in den das Ergebnis geschrieben wird.</translation>
    </message>
    <message>
      <source>The tensor whose type or shape it takes.</source>
      <translation>Der Tensor, dessen Typ oder Shape übernommen wird.</translation>
    </message>
    <message>
      <source>The tensor's elements lie outside its {} bytes of data.</source>
      <translation>Die Elemente des Tensors liegen außerhalb seiner {} Bytes an Daten.</translation>
    </message>
    <message>
      <source>The tensor's quantization does not fit its shape.</source>
      <translation>Die Quantisierung des Tensors passt nicht zu seinem Shape.</translation>
    </message>
    <message>
      <source>The tensor's shape or strides are not valid.</source>
      <translation>Shape oder Strides des Tensors sind ungültig.</translation>
    </message>
    <message>
      <source>The text has fields that netlens does not know, so it cannot copy them.</source>
      <translation>Der Text hat Felder, die netlens nicht kennt und daher nicht kopieren kann.</translation>
    </message>
    <message>
      <source>The type of “{}” is not known, so it cannot be an input. Start the part earlier.</source>
      <translation>Der Typ von „{}“ ist unbekannt, daher kann es keine Eingabe sein. Lassen Sie den Teil früher beginnen.</translation>
    </message>
    <message>
      <source>The upper limit.</source>
      <translation>Die obere Grenze.</translation>
    </message>
    <message>
      <source>The value for the other places, then that for the indexed one.</source>
      <translation>Der Wert für die übrigen Stellen, dann der für die indizierte.</translation>
    </message>
    <message>
      <source>The value to fill in.</source>
      <translation>Der Wert, mit dem gefüllt wird.</translation>
    </message>
    <message>
      <source>The values are in a debug buffer. Put that beside this file, as {}.</source>
      <translation>Die Werte liegen in einem Debug-Puffer. Legen Sie ihn als {} neben diese Datei.</translation>
    </message>
    <message>
      <source>The values are read from {}.</source>
      <translation>Die Werte werden aus {} gelesen.</translation>
    </message>
    <message>
      <source>The values that are mixed.</source>
      <translation>Die Values, die gemischt werden.</translation>
    </message>
    <message>
      <source>The values that the first turn starts with.</source>
      <translation>Die Werte, mit denen der erste Durchlauf beginnt.</translation>
    </message>
    <message>
      <source>The variance that it normalizes with.</source>
      <translation>Die Varianz, mit der normalisiert wird.</translation>
    </message>
    <message>
      <source>The vocabularies in the folder “assets” are not read.</source>
      <translation>Die Vokabulare im Ordner „assets“ werden nicht gelesen.</translation>
    </message>
    <message>
      <source>The weight and the bias, packed for the backend.</source>
      <translation>Gewicht und Bias, für das Backend gepackt.</translation>
    </message>
    <message>
      <source>The weights and biases of all layers.</source>
      <translation>Gewichte und Biases aller Layer.</translation>
    </message>
    <message>
      <source>The weights are part of the compiled code, and are not shown.</source>
      <translation>Die Gewichte sind Teil des kompilierten Codes und werden nicht angezeigt.</translation>
    </message>
    <message>
      <source>The weights file {} is not in the model's folder.</source>
      <translation>Die Gewichtsdatei {} liegt nicht im Ordner des Modells.</translation>
    </message>
    <message>
      <source>The weights for the input, of all gates.</source>
      <translation>Die Gewichte für die Eingabe, aller Gates.</translation>
    </message>
    <message>
      <source>The weights for the previous state, of all gates.</source>
      <translation>Die Gewichte für den vorigen Zustand, aller Gates.</translation>
    </message>
    <message>
      <source>The weights from the cell state to the gates.</source>
      <translation>Die Gewichte vom Zellzustand zu den Gates.</translation>
    </message>
    <message>
      <source>There is no display to open a window on. The commands in “netlens --help” need none.</source>
      <translation>Es gibt kein Display, auf dem sich ein Fenster öffnen ließe. Die Befehle in „netlens --help“ brauchen keines.</translation>
    </message>
    <message>
      <source>There is no graph named “{0}”; the file has: {1}.</source>
      <translation>Es gibt keinen Graphen namens „{0}“; die Datei enthält: {1}.</translation>
    </message>
    <message>
      <source>There is no module or node named “{}”.</source>
      <translation>Es gibt kein Modul und keinen Knoten namens „{}“.</translation>
    </message>
    <message>
      <source>There is no tensor named “{}”; “netlens info --stats” lists them all.</source>
      <translation>Es gibt keinen Tensor namens „{}“; „netlens info --stats“ listet alle auf.</translation>
    </message>
    <message>
      <source>There is no value named “{}”.</source>
      <translation>Es gibt keinen Wert namens „{}“.</translation>
    </message>
    <message>
      <source>There is not enough memory to read the file.</source>
      <translation>Der Arbeitsspeicher reicht nicht aus, um die Datei zu lesen.</translation>
    </message>
    <message>
      <source>There is not enough memory.</source>
      <translation>Der Arbeitsspeicher reicht nicht aus.</translation>
    </message>
    <message>
      <source>These kinds of file are compared by their weights alone.</source>
      <translation>Dateien dieser Arten werden nur anhand ihrer Gewichte verglichen.</translation>
    </message>
    <message>
      <source>This JSON file holds no model in a supported format.</source>
      <translation>Diese JSON-Datei enthält kein Modell in einem unterstützten Format.</translation>
    </message>
    <message>
      <source>This archive holds compiled code and no graph; to see the graph, save the program with torch.export.save.</source>
      <translation>Dieses Archiv enthält kompilierten Code und keinen Graphen. Um den Graphen zu sehen, speichern Sie das Programm mit torch.export.save.</translation>
    </message>
    <message>
      <source>This archive holds more than {} files, which is the limit for finding a model in one; unpack it first.</source>
      <translation>Dieses Archiv enthält mehr als {} Dateien, und das ist die Grenze für die Suche nach einem Modell; entpacken Sie es zuerst.</translation>
    </message>
    <message>
      <source>This archive holds no model in a supported format.</source>
      <translation>Dieses Archiv enthält kein Modell in einem unterstützten Format.</translation>
    </message>
    <message>
      <source>This diagram has colours of its own.</source>
      <translation>Dieses Diagramm hat eigene Farben.</translation>
    </message>
    <message>
      <source>This file fixes only part of the dataflow; to see inside the modules whose forward is unknown, save the model with torch.export.save and open that.</source>
      <translation>Diese Datei legt nur einen Teil des Datenflusses fest. Um in die Module zu sehen, deren forward unbekannt ist, speichern Sie das Modell mit torch.export.save und öffnen Sie diese Datei.</translation>
    </message>
    <message>
      <source>This file holds arrays but no graph, so nothing is connected.</source>
      <translation>Diese Datei enthält Arrays, aber keinen Graphen; daher ist nichts verbunden.</translation>
    </message>
    <message>
      <source>This file holds metadata but no weights.</source>
      <translation>Diese Datei enthält Metadaten, aber keine Gewichte.</translation>
    </message>
    <message>
      <source>This file holds only tensors. Open the predict net to see the graph.</source>
      <translation>Diese Datei enthält nur Tensoren. Öffnen Sie das Predict-Netz, um den Graphen zu sehen.</translation>
    </message>
    <message>
      <source>This file holds several saved items in a row. They are numbered, since no .metadata file beside it names them.</source>
      <translation>Diese Datei enthält mehrere gespeicherte Objekte hintereinander. Sie sind nummeriert, weil keine .metadata-Datei daneben sie benennt.</translation>
    </message>
    <message>
      <source>This file holds weights but no graph, so nothing is connected.</source>
      <translation>Diese Datei enthält Gewichte, aber keinen Graphen, daher ist nichts verbunden.</translation>
    </message>
    <message>
      <source>This file holds weights but no graph, so nothing is connected; to see the dataflow, save the model with torch.export.save and open that.</source>
      <translation>Diese Datei enthält Gewichte, aber keinen Graphen, daher ist nichts verbunden. Um den Datenfluss zu sehen, speichern Sie das Modell mit torch.export.save und öffnen Sie das Ergebnis.</translation>
    </message>
    <message>
      <source>This file holds weights only. Open the .pte file that uses them to see the graph.</source>
      <translation>Diese Datei enthält nur Gewichte. Öffnen Sie die .pte-Datei, die sie verwendet, um den Graphen zu sehen.</translation>
    </message>
    <message>
      <source>This file is several zip archives in a row.</source>
      <translation>Diese Datei besteht aus mehreren Zip-Archiven hintereinander.</translation>
    </message>
    <message>
      <source>This file was compiled without its layers, so only its inputs and outputs are known.</source>
      <translation>Diese Datei wurde ohne ihre Layer kompiliert, daher sind nur ihre Ein- und Ausgaben bekannt.</translation>
    </message>
    <message>
      <source>This folder has models in several folders; open one of them: {}.</source>
      <translation>Dieser Ordner enthält Modelle in mehreren Ordnern; öffnen Sie einen davon: {}.</translation>
    </message>
    <message>
      <source>This folder holds more than {} files, which is the limit for finding a model in one; open the model itself.</source>
      <translation>Dieser Ordner enthält mehr als {} Dateien; das ist die Grenze für die Suche nach einem Modell. Öffnen Sie das Modell selbst.</translation>
    </message>
    <message>
      <source>This folder holds no model in a supported format.</source>
      <translation>Dieser Ordner enthält kein Modell in einem unterstützten Format.</translation>
    </message>
    <message>
      <source>This graph has no memory plan, and too few values of known size to estimate one. Graph &gt; Infer Shapes takes sizes for its inputs.</source>
      <translation>Dieser Graph hat keinen Speicherplan und zu wenige Werte bekannter Größe, um einen zu schätzen. Graph &gt; Shapes ableiten nimmt Größen für seine Eingaben an.</translation>
    </message>
    <message>
      <source>This graph has no operators.</source>
      <translation>Dieser Graph hat keine Operatoren.</translation>
    </message>
    <message>
      <source>This graph is empty.</source>
      <translation>Dieser Graph ist leer.</translation>
    </message>
    <message>
      <source>This input's sizes are not given.</source>
      <translation>Die Größen dieser Eingabe sind nicht angegeben.</translation>
    </message>
    <message>
      <source>This is a Git LFS pointer, not the model itself; "git lfs pull" fetches that.</source>
      <translation>Dies ist ein Git-LFS-Zeiger, nicht das Modell selbst; „git lfs pull“ lädt es herunter.</translation>
    </message>
    <message>
      <source>This is a Python pickle that holds no model.</source>
      <translation>Dies ist ein Python-Pickle, das kein Modell enthält.</translation>
    </message>
    <message>
      <source>This is a compressed file; unpack it first.</source>
      <translation>Dies ist eine komprimierte Datei; entpacken Sie sie zuerst.</translation>
    </message>
    <message>
      <source>This is a folder, not a model file.</source>
      <translation>Dies ist ein Ordner, keine Modelldatei.</translation>
    </message>
    <message>
      <source>This is a model, not a recording of one.</source>
      <translation>Dies ist ein Modell und keine Aufzeichnung.</translation>
    </message>
    <message>
      <source>This is a profile, which holds no recorded values.</source>
      <translation>Dies ist ein Profil, das keine aufgezeichneten Werte enthält.</translation>
    </message>
    <message>
      <source>This is a web page (HTML), not a model; the download may need a sign-in.</source>
      <translation>Dies ist eine Webseite (HTML), kein Modell; der Download erfordert vielleicht eine Anmeldung.</translation>
    </message>
    <message>
      <source>This is an init net, which holds only weights. Open the predict net to see the graph.</source>
      <translation>Dies ist ein Init-Net, das nur Gewichte enthält. Öffnen Sie das Predict-Net, um den Graphen zu sehen.</translation>
    </message>
    <message>
      <source>This is file {0} of {1} of a split model. The others are not shown, since its name does not lead to them.</source>
      <translation>Dies ist Datei {0} von {1} eines aufgeteilten Modells. Die anderen werden nicht angezeigt, da ihr Name nicht zu ihnen führt.</translation>
    </message>
    <message>
      <source>This is not a GGUF file.</source>
      <translation>Dies ist keine GGUF-Datei.</translation>
    </message>
    <message>
      <source>This is not a NumPy array.</source>
      <translation>Dies ist kein NumPy-Array.</translation>
    </message>
    <message>
      <source>This is not a model in a supported format.</source>
      <translation>Dies ist kein Modell in einem unterstützten Format.</translation>
    </message>
    <message>
      <source>This is not a regular expression: {}.</source>
      <translation>Dies ist kein regulärer Ausdruck: {}.</translation>
    </message>
    <message>
      <source>This is not a regular file.</source>
      <translation>Dies ist keine reguläre Datei.</translation>
    </message>
    <message>
      <source>This is not a safetensors file.</source>
      <translation>Dies ist keine safetensors-Datei.</translation>
    </message>
    <message>
      <source>This is one file of a torch.distributed checkpoint; the others may hold more.</source>
      <translation>Dies ist eine Datei eines torch.distributed-Checkpoints; die anderen können mehr enthalten.</translation>
    </message>
    <message>
      <source>This is the simple view. View &gt; Simple View switches to the nodes as they are stored.</source>
      <translation>Dies ist die einfache Ansicht. Ansicht &gt; Einfache Ansicht wechselt zu den Knoten, wie sie gespeichert sind.</translation>
    </message>
    <message>
      <source>This looks like the weights of a Darknet model, which can only be read with their network; put {} beside them.</source>
      <translation>Dies sieht nach den Gewichten eines Darknet-Modells aus, die nur mit ihrem Netz lesbar sind; legen Sie {} daneben.</translation>
    </message>
    <message>
      <source>This program has no methods.</source>
      <translation>Dieses Programm hat keine Methoden.</translation>
    </message>
    <message>
      <source>This regular expression takes too long. Simplify it.</source>
      <translation>Dieser reguläre Ausdruck braucht zu lange. Vereinfachen Sie ihn.</translation>
    </message>
    <message>
      <source>Time on the device</source>
      <translation>Zeit auf dem Gerät</translation>
    </message>
    <message>
      <source>Time on the host</source>
      <translation>Zeit auf dem Host</translation>
    </message>
    <message>
      <source>To count more, give the inputs fixed sizes with Graph &gt; Infer Shapes.</source>
      <translation>Um mehr zu zählen, geben Sie den Eingaben mit Graph &gt; Shapes ableiten feste Größen.</translation>
    </message>
    <message>
      <source>Tolerance</source>
      <translation>Toleranz</translation>
    </message>
    <message>
      <source>Toolbar</source>
      <translation>Werkzeugleiste</translation>
    </message>
    <message>
      <source>TorchScript module</source>
      <translation>TorchScript-Modul</translation>
    </message>
    <message>
      <source>TorchScript module for the lite interpreter</source>
      <translation>TorchScript-Modul für den Lite Interpreter</translation>
    </message>
    <message>
      <source>TorchScript module of PyTorch 1.0 to 1.2</source>
      <translation>TorchScript-Modul aus PyTorch 1.0 bis 1.2</translation>
    </message>
    <message>
      <source>Total on the graph</source>
      <translation>Summe im Graphen</translation>
    </message>
    <message>
      <source>Totals</source>
      <translation>Summen</translation>
    </message>
    <message>
      <source>Transformer block</source>
      <translation>Transformer-Block</translation>
    </message>
    <message>
      <source>Transparent</source>
      <translation>Transparent</translation>
    </message>
    <message>
      <source>Transposed</source>
      <translation>Transponiert</translation>
    </message>
    <message>
      <source>Transposed convolution: spreads each input position over a window of the output.</source>
      <translation>Transponierte Faltung: verteilt jede Eingabeposition auf ein Fenster der Ausgabe.</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>Wiederholen</translation>
    </message>
    <message>
      <source>Try the Sample</source>
      <translation>Beispiel ausprobieren</translation>
    </message>
    <message>
      <source>Turns anchors, their offsets and their scores into the best regions.</source>
      <translation>Macht aus Ankern, ihren Verschiebungen und Bewertungen die besten Regionen.</translation>
    </message>
    <message>
      <source>Turns each index into a vector that is set at only that place.</source>
      <translation>Macht aus jedem Index einen Vektor, der nur an dieser Stelle gesetzt ist.</translation>
    </message>
    <message>
      <source>Turns quantized integers back into real numbers.</source>
      <translation>Wandelt quantisierte Ganzzahlen zurück in reelle Zahlen.</translation>
    </message>
    <message>
      <source>Turns real numbers into integers by a scale and a zero point.</source>
      <translation>Wandelt reelle Zahlen mit Skalierung und Nullpunkt in Ganzzahlen um.</translation>
    </message>
    <message>
      <source>Turns scores along a dimension into logarithms of probabilities.</source>
      <translation>Wandelt Scores entlang einer Dimension in Log-Wahrscheinlichkeiten um.</translation>
    </message>
    <message>
      <source>Turns scores along a dimension into probabilities.</source>
      <translation>Wandelt Scores entlang einer Dimension in Wahrscheinlichkeiten um.</translation>
    </message>
    <message>
      <source>Turns the boxes' coordinates into those of the input.</source>
      <translation>Rechnet die Koordinaten der Boxen in die der Eingabe um.</translation>
    </message>
    <message>
      <source>Turns the network's predictions into boxes with class scores.</source>
      <translation>Macht aus den Vorhersagen des Netzes Boxen mit Klassenwerten.</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>Typ</translation>
    </message>
    <message>
      <source>Type the name of a command</source>
      <translation>Namen eines Befehls eingeben</translation>
    </message>
    <message>
      <source>Type words, regular expressions or filters such as op:conv dtype:int8. Other filters: name: module: attr: shape: backend: fused: source: prop:</source>
      <translation>Geben Sie Wörter, reguläre Ausdrücke oder Filter wie op:conv dtype:int8 ein. Weitere Filter: name: module: attr: shape: backend: fused: source: prop:</translation>
    </message>
    <message>
      <source>Undecided</source>
      <translation>Unentschieden</translation>
    </message>
    <message>
      <source>Undecided: {}.</source>
      <translation>Unentschieden: {}.</translation>
    </message>
    <message>
      <source>Uneven channels</source>
      <translation>Ungleiche Kanäle</translation>
    </message>
    <message>
      <source>Unexpected argument “{}”.</source>
      <translation>Unerwartetes Argument „{}“.</translation>
    </message>
    <message>
      <source>Unfold to &amp;Depth</source>
      <translation>Aufklappen bis &amp;Tiefe</translation>
    </message>
    <message>
      <source>Unknown option “{}”.</source>
      <translation>Unbekannte Option „{}“.</translation>
    </message>
    <message>
      <source>Unpacks an image's pixels into normalized real numbers.</source>
      <translation>Entpackt die Pixel eines Bildes in normalisierte reelle Zahlen.</translation>
    </message>
    <message>
      <source>Unparsed parts</source>
      <translation>Nicht ausgewertete Teile</translation>
    </message>
    <message>
      <source>Usage:</source>
      <translation>Aufruf:</translation>
    </message>
    <message>
      <source>Use the dark colours.</source>
      <translation>Die dunklen Farben verwenden.</translation>
    </message>
    <message>
      <source>Uses: {}</source>
      <translation>Verwendungen: {}</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>Wert</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>Werte</translation>
    </message>
    <message>
      <source>Values of unknown size: {}</source>
      <translation>Werte unbekannter Größe: {}</translation>
    </message>
    <message>
      <source>Values that got a shape: %L1. Now %L2 of %L3 have one.</source>
      <translation>Werte mit neuem Shape: %L1. Jetzt haben %L2 von %L3 einen.</translation>
    </message>
    <message>
      <source>Values: {}</source>
      <translation>Werte: {}</translation>
    </message>
    <message>
      <source>Variable memory</source>
      <translation>Variablenspeicher</translation>
    </message>
    <message>
      <source>Variance of the elements along dimensions.</source>
      <translation>Varianz der Elemente entlang von Dimensionen.</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>Version</translation>
    </message>
    <message>
      <source>Version {} of ExecuTorch's format is not supported.</source>
      <translation>Version {} des ExecuTorch-Formats wird nicht unterstützt.</translation>
    </message>
    <message>
      <source>Version {} of GGUF is not known.</source>
      <translation>Die GGUF-Version {} ist nicht bekannt.</translation>
    </message>
    <message>
      <source>Version {} of NumPy's format is not supported.</source>
      <translation>Version {} des NumPy-Formats wird nicht unterstützt.</translation>
    </message>
    <message>
      <source>Warnings</source>
      <translation>Warnungen</translation>
    </message>
    <message>
      <source>Warnings: %1</source>
      <translation>Warnungen: %1</translation>
    </message>
    <message>
      <source>Weight</source>
      <translation>Gewicht</translation>
    </message>
    <message>
      <source>Weight memory</source>
      <translation>Gewichtsspeicher</translation>
    </message>
    <message>
      <source>Weights</source>
      <translation>Gewichte</translation>
    </message>
    <message>
      <source>Weights by type</source>
      <translation>Gewichte nach Typ</translation>
    </message>
    <message>
      <source>Weights that do not fit: %1</source>
      <translation>Gewichte, die keinen Platz haben: %1</translation>
    </message>
    <message>
      <source>Weights were paired without the prefix “{}”.</source>
      <translation>Die Gewichte wurden ohne das Präfix „{}“ zugeordnet.</translation>
    </message>
    <message>
      <source>Weights whose data is not in the file: {}</source>
      <translation>Gewichte, deren Daten nicht in der Datei sind: {}</translation>
    </message>
    <message>
      <source>Weights whose values could not be compared: {}.</source>
      <translation>Gewichte, deren Werte sich nicht vergleichen ließen: {}.</translation>
    </message>
    <message>
      <source>Weights with the packing “{}” are not decoded, and have no values.</source>
      <translation>Gewichte mit der Packung „{}“ werden nicht dekodiert und haben keine Werte.</translation>
    </message>
    <message>
      <source>Weights: {0} added, {1} removed, {2} changed, {3} identical.</source>
      <translation>Gewichte: {0} hinzugefügt, {1} entfernt, {2} geändert, {3} identisch.</translation>
    </message>
    <message>
      <source>Weights: {0} added, {1} removed, {2} changed, {3} the same.</source>
      <translation>Gewichte: {0} hinzugefügt, {1} entfernt, {2} geändert, {3} gleich.</translation>
    </message>
    <message>
      <source>What follows the array {} in its file is not shown.</source>
      <translation>Was in der Datei auf das Array {} folgt, wird nicht angezeigt.</translation>
    </message>
    <message>
      <source>What is in view</source>
      <translation>Sichtbarer Ausschnitt</translation>
    </message>
    <message>
      <source>What is inside the {} delegate is not shown.</source>
      <translation>Der Inhalt des {}-Delegates wird nicht angezeigt.</translation>
    </message>
    <message>
      <source>What lies beyond the border: a constant, a reflection, the edge or the other side.</source>
      <translation>Was jenseits des Randes liegt: eine Konstante, eine Spiegelung, der Rand oder die andere Seite.</translation>
    </message>
    <message>
      <source>Where shapes were lost</source>
      <translation>Wo Shapes verloren gingen</translation>
    </message>
    <message>
      <source>Where the error grows most</source>
      <translation>Wo der Fehler am stärksten wächst</translation>
    </message>
    <message>
      <source>Where the range ends; this is not part of it.</source>
      <translation>Wo der Bereich endet; das gehört nicht mehr dazu.</translation>
    </message>
    <message>
      <source>Where the range starts.</source>
      <translation>Wo der Bereich beginnt.</translation>
    </message>
    <message>
      <source>Where the result is stored.</source>
      <translation>Wo das Ergebnis gespeichert wird.</translation>
    </message>
    <message>
      <source>Whether a ReLU follows.</source>
      <translation>Ob eine ReLU folgt.</translation>
    </message>
    <message>
      <source>Whether a position sees only itself and those before it.</source>
      <translation>Ob eine Position nur sich selbst und die vorigen sieht.</translation>
    </message>
    <message>
      <source>Whether a size of 0 means zero, and not the input's size there.</source>
      <translation>Ob die Größe 0 null bedeutet statt der dortigen Größe der Eingabe.</translation>
    </message>
    <message>
      <source>Whether an operand may be stretched to the shape of the other.</source>
      <translation>Ob ein Operand auf die Shape des anderen gedehnt werden darf.</translation>
    </message>
    <message>
      <source>Whether and how the proportions are kept.</source>
      <translation>Ob und wie das Seitenverhältnis erhalten bleibt.</translation>
    </message>
    <message>
      <source>Whether each total leaves out its own element.</source>
      <translation>Ob jede Summe ihr eigenes Element auslässt.</translation>
    </message>
    <message>
      <source>Whether it applies the rotary embedding itself.</source>
      <translation>Ob es das Rotary Embedding selbst anwendet.</translation>
    </message>
    <message>
      <source>Whether it is a transposed convolution.</source>
      <translation>Ob es eine transponierte Faltung ist.</translation>
    </message>
    <message>
      <source>Whether it keeps the upper triangle, and not the lower.</source>
      <translation>Ob das obere statt des unteren Dreiecks bleibt.</translation>
    </message>
    <message>
      <source>Whether it runs as in inference.</source>
      <translation>Ob es wie bei der Inferenz läuft.</translation>
    </message>
    <message>
      <source>Whether it runs as in training.</source>
      <translation>Ob es wie im Training läuft.</translation>
    </message>
    <message>
      <source>Whether it smooths when it shrinks.</source>
      <translation>Ob beim Verkleinern geglättet wird.</translation>
    </message>
    <message>
      <source>Whether it takes the largest, and not the smallest.</source>
      <translation>Ob die größten statt der kleinsten genommen werden.</translation>
    </message>
    <message>
      <source>Whether no axes means none, and not all.</source>
      <translation>Ob fehlende Achsen keine statt alle bedeuten.</translation>
    </message>
    <message>
      <source>Whether numbers beyond a float8 type's range become its largest.</source>
      <translation>Ob Zahlen jenseits des Bereichs eines float8-Typs zu dessen größter werden.</translation>
    </message>
    <message>
      <source>Whether only the half of the spectrum that is not redundant is kept.</source>
      <translation>Ob nur die nicht redundante Hälfte des Spektrums bleibt.</translation>
    </message>
    <message>
      <source>Whether reduced dimensions stay, with size 1.</source>
      <translation>Ob reduzierte Dimensionen mit Größe 1 erhalten bleiben.</translation>
    </message>
    <message>
      <source>Whether samples beyond the border get no weight.</source>
      <translation>Ob Abtastwerte jenseits des Randes kein Gewicht erhalten.</translation>
    </message>
    <message>
      <source>Whether several heads of the queries share one of the keys and values.</source>
      <translation>Ob mehrere Köpfe der Queries einen der Keys und Values teilen.</translation>
    </message>
    <message>
      <source>Whether that operand is transposed first.</source>
      <translation>Ob dieser Operand zuerst transponiert wird.</translation>
    </message>
    <message>
      <source>Whether the batch comes before the time among the dimensions.</source>
      <translation>Ob der Batch in den Dimensionen vor der Zeit steht.</translation>
    </message>
    <message>
      <source>Whether the channels are the last dimension.</source>
      <translation>Ob die Kanäle die letzte Dimension sind.</translation>
    </message>
    <message>
      <source>Whether the input and forget gates are coupled.</source>
      <translation>Ob Input- und Forget-Gate gekoppelt sind.</translation>
    </message>
    <message>
      <source>Whether the last of equal elements is chosen, and not the first.</source>
      <translation>Ob von gleichen Elementen das letzte statt des ersten gewählt wird.</translation>
    </message>
    <message>
      <source>Whether the padding counts in the mean.</source>
      <translation>Ob das Padding im Mittelwert mitzählt.</translation>
    </message>
    <message>
      <source>Whether the reset gate applies after the state's weights, and not before.</source>
      <translation>Ob das Reset-Gate nach statt vor den Gewichten des Zustands wirkt.</translation>
    </message>
    <message>
      <source>Whether the result is dense or sparse.</source>
      <translation>Ob das Ergebnis dicht oder dünn besetzt ist.</translation>
    </message>
    <message>
      <source>Whether the result is sorted.</source>
      <translation>Ob das Ergebnis sortiert ist.</translation>
    </message>
    <message>
      <source>Whether the result's size is rounded up, and not down.</source>
      <translation>Ob die Größe des Ergebnisses auf- statt abgerundet wird.</translation>
    </message>
    <message>
      <source>Whether the rotated pairs are neighbours, and not from the two halves.</source>
      <translation>Ob die gedrehten Paare Nachbarn sind, statt aus beiden Hälften zu stammen.</translation>
    </message>
    <message>
      <source>Whether the statistics are shared by all positions of a channel.</source>
      <translation>Ob alle Positionen eines Kanals dieselben Statistiken haben.</translation>
    </message>
    <message>
      <source>Whether the window is the whole image.</source>
      <translation>Ob das Fenster das ganze Bild ist.</translation>
    </message>
    <message>
      <source>Whether there is a bias.</source>
      <translation>Ob es einen Bias gibt.</translation>
    </message>
    <message>
      <source>Whether they are joined along a new dimension.</source>
      <translation>Ob sie entlang einer neuen Dimension verbunden werden.</translation>
    </message>
    <message>
      <source>Which groups to open: all, none, or this many levels.</source>
      <translation>Welche Gruppen aufgeklappt werden: all, none oder so viele Ebenen.</translation>
    </message>
    <message>
      <source>Whole graph</source>
      <translation>Ganzer Graph</translation>
    </message>
    <message>
      <source>Work out the shapes that the file does not store.</source>
      <translation>Die Shapes ableiten, die die Datei nicht speichert.</translation>
    </message>
    <message>
      <source>Working memory</source>
      <translation>Arbeitsspeicher</translation>
    </message>
    <message>
      <source>Workspace</source>
      <translation>Workspace</translation>
    </message>
    <message>
      <source>Wrapped tensors</source>
      <translation>Enthaltene Tensoren</translation>
    </message>
    <message>
      <source>Writes elements at tensors of indices.</source>
      <translation>Schreibt Elemente an die Stellen, die Indextensoren angeben.</translation>
    </message>
    <message>
      <source>Writes one tensor's elements into another.</source>
      <translation>Schreibt die Elemente eines Tensors in einen anderen.</translation>
    </message>
    <message>
      <source>Written by</source>
      <translation>Geschrieben von</translation>
    </message>
    <message>
      <source>Zero point</source>
      <translation>Nullpunkt</translation>
    </message>
    <message>
      <source>Zeroes random elements in training; otherwise passes the input on.</source>
      <translation>Setzt im Training zufällige Elemente auf null; reicht sonst die Eingabe durch.</translation>
    </message>
    <message>
      <source>Zeros</source>
      <translation>Nullen</translation>
    </message>
    <message>
      <source>Zoom &amp;In</source>
      <translation>&amp;Vergrößern</translation>
    </message>
    <message>
      <source>Zoom &amp;Out</source>
      <translation>Ver&amp;kleinern</translation>
    </message>
    <message>
      <source>Zoom in or out</source>
      <translation>Vergrößern oder verkleinern</translation>
    </message>
    <message>
      <source>Zoom to the peak</source>
      <translation>Zur Spitze zoomen</translation>
    </message>
    <message>
      <source>a channel has {} times the median range</source>
      <translation>ein Kanal hat das {}-Fache des mittleren Wertebereichs (Median)</translation>
    </message>
    <message>
      <source>a negative index counts from the end in only one of the models</source>
      <translation>ein negativer Index zählt nur in einem der Modelle vom Ende</translation>
    </message>
    <message>
      <source>a value is not known</source>
      <translation>ein Wert ist nicht bekannt</translation>
    </message>
    <message>
      <source>activations quantized: {}</source>
      <translation>Aktivierungen quantisiert: {}</translation>
    </message>
    <message>
      <source>and {} more</source>
      <translation>und {} weitere</translation>
    </message>
    <message>
      <source>another factor may make up for it</source>
      <translation>ein anderer Faktor könnte es ausgleichen</translation>
    </message>
    <message>
      <source>backend</source>
      <translation>Backend</translation>
    </message>
    <message>
      <source>batch norms folded: {}</source>
      <translation>BatchNorms eingerechnet: {}</translation>
    </message>
    <message>
      <source>block {}</source>
      <translation>Block {}</translation>
    </message>
    <message>
      <source>blocks</source>
      <translation>Blöcke</translation>
    </message>
    <message>
      <source>cache</source>
      <translation>Cache</translation>
    </message>
    <message>
      <source>causal</source>
      <translation>kausal</translation>
    </message>
    <message>
      <source>constant</source>
      <translation>Konstante</translation>
    </message>
    <message>
      <source>constant inputs and outputs</source>
      <translation>konstante Ein- und Ausgaben</translation>
    </message>
    <message>
      <source>constants precomputed: {}</source>
      <translation>Konstanten vorausberechnet: {}</translation>
    </message>
    <message>
      <source>deeply nested content</source>
      <translation>tief verschachtelter Inhalt</translation>
    </message>
    <message>
      <source>details of pickled values</source>
      <translation>Einzelheiten gepickelter Werte</translation>
    </message>
    <message>
      <source>diffusers pipeline {}</source>
      <translation>diffusers-Pipeline {}</translation>
    </message>
    <message>
      <source>dim %1 (%2)</source>
      <translation>Dim. %1 (%2)</translation>
    </message>
    <message>
      <source>dtype</source>
      <translation>Datentyp</translation>
    </message>
    <message>
      <source>dynamic, for each token</source>
      <translation>dynamisch, pro Token</translation>
    </message>
    <message>
      <source>first at {}</source>
      <translation>zuerst bei {}</translation>
    </message>
    <message>
      <source>forward unknown</source>
      <translation>forward unbekannt</translation>
    </message>
    <message>
      <source>grouped</source>
      <translation>gruppiert</translation>
    </message>
    <message>
      <source>init net</source>
      <translation>Init-Netz</translation>
    </message>
    <message>
      <source>input</source>
      <translation>Eingabe</translation>
    </message>
    <message>
      <source>int4 per channel</source>
      <translation>int4 pro Kanal</translation>
    </message>
    <message>
      <source>int4 per tensor</source>
      <translation>int4 pro Tensor</translation>
    </message>
    <message>
      <source>int8 per channel</source>
      <translation>int8 pro Kanal</translation>
    </message>
    <message>
      <source>int8 per tensor</source>
      <translation>int8 pro Tensor</translation>
    </message>
    <message>
      <source>it is quantized, and rounding is not known to explain the difference</source>
      <translation>es ist quantisiert, und ob Rundung den Unterschied erklärt, ist nicht bekannt</translation>
    </message>
    <message>
      <source>items: {}</source>
      <translation>Elemente: {}</translation>
    </message>
    <message>
      <source>kind</source>
      <translation>Art</translation>
    </message>
    <message>
      <source>large numbers cancel here, so rounding may hide a difference</source>
      <translation>große Zahlen heben sich hier auf, sodass Rundung einen Unterschied verbergen kann</translation>
    </message>
    <message>
      <source>layout</source>
      <translation>Layout</translation>
    </message>
    <message>
      <source>merging</source>
      <translation>Zusammenführung</translation>
    </message>
    <message>
      <source>missing</source>
      <translation>fehlt</translation>
    </message>
    <message>
      <source>more inputs</source>
      <translation>weitere Eingaben</translation>
    </message>
    <message>
      <source>more outputs</source>
      <translation>weitere Ausgaben</translation>
    </message>
    <message>
      <source>more than a sum, so not measured</source>
      <translation>mehr als eine Summe, daher nicht gemessen</translation>
    </message>
    <message>
      <source>name</source>
      <translation>Name</translation>
    </message>
    <message>
      <source>netlens cannot infer shapes for this model's operators.</source>
      <translation>netlens kann für die Operatoren dieses Modells keine Shapes ableiten.</translation>
    </message>
    <message>
      <source>netlens cannot save a part of a file in this format ({}).</source>
      <translation>netlens kann aus einer Datei in diesem Format ({}) keinen Teil speichern.</translation>
    </message>
    <message>
      <source>netlens does not follow what {} does</source>
      <translation>netlens verfolgt nicht, was {} tut</translation>
    </message>
    <message>
      <source>netlens does not interpret the attribute “{0}” of {1}</source>
      <translation>netlens deutet das Attribut „{0}“ von {1} nicht</translation>
    </message>
    <message>
      <source>netlens does not interpret this use of {}</source>
      <translation>netlens deutet diese Verwendung von {} nicht</translation>
    </message>
    <message>
      <source>netlens does not read this format: {}.</source>
      <translation>netlens liest dieses Format nicht: {}.</translation>
    </message>
    <message>
      <source>netlens has no shape rule for this operator.</source>
      <translation>netlens hat für diesen Operator keine Shape-Regel.</translation>
    </message>
    <message>
      <source>no</source>
      <translation>nein</translation>
    </message>
    <message>
      <source>not persistent</source>
      <translation>nicht persistent</translation>
    </message>
    <message>
      <source>only data can tell whether so unusual a quantized range fits</source>
      <translation>nur Daten können zeigen, ob ein so ungewöhnlicher quantisierter Bereich passt</translation>
    </message>
    <message>
      <source>only data can tell whether the values fit the narrower type</source>
      <translation>nur Daten können zeigen, ob die Werte in den schmaleren Typ passen</translation>
    </message>
    <message>
      <source>operands</source>
      <translation>Operanden</translation>
    </message>
    <message>
      <source>operations delegated: {}</source>
      <translation>Operationen delegiert: {}</translation>
    </message>
    <message>
      <source>operator</source>
      <translation>Operator</translation>
    </message>
    <message>
      <source>operators decomposed: {}</source>
      <translation>Operatoren zerlegt: {}</translation>
    </message>
    <message>
      <source>operators fused: {}</source>
      <translation>Operatoren fusioniert: {}</translation>
    </message>
    <message>
      <source>order</source>
      <translation>Reihenfolge</translation>
    </message>
    <message>
      <source>other</source>
      <translation>sonstige</translation>
    </message>
    <message>
      <source>outputs</source>
      <translation>Ausgaben</translation>
    </message>
    <message>
      <source>part {0} of {1}</source>
      <translation>Teil {0} von {1}</translation>
    </message>
    <message>
      <source>pickled bytes</source>
      <translation>gepickelte Bytes</translation>
    </message>
    <message>
      <source>plain layout</source>
      <translation>einfaches Layout</translation>
    </message>
    <message>
      <source>quantized</source>
      <translation>quantisiert</translation>
    </message>
    <message>
      <source>rank</source>
      <translation>Rang</translation>
    </message>
    <message>
      <source>rows and columns that are zero, or nearly: {}</source>
      <translation>Zeilen und Spalten, die (fast) null sind: {}</translation>
    </message>
    <message>
      <source>safetensors weights</source>
      <translation>safetensors-Gewichte</translation>
    </message>
    <message>
      <source>safetensors weights in shards</source>
      <translation>safetensors-Gewichte in Shards</translation>
    </message>
    <message>
      <source>scalar</source>
      <translation>Skalar</translation>
    </message>
    <message>
      <source>scale</source>
      <translation>Skalierung</translation>
    </message>
    <message>
      <source>shape</source>
      <translation>Shape</translation>
    </message>
    <message>
      <source>shown</source>
      <translation>gezeigt</translation>
    </message>
    <message>
      <source>sparse</source>
      <translation>sparse</translation>
    </message>
    <message>
      <source>standard</source>
      <translation>Standard</translation>
    </message>
    <message>
      <source>standard output</source>
      <translation>Standardausgabe</translation>
    </message>
    <message>
      <source>tensors inside other values</source>
      <translation>Tensoren in anderen Werten</translation>
    </message>
    <message>
      <source>the control inputs of constants</source>
      <translation>die Kontrolleingaben von Konstanten</translation>
    </message>
    <message>
      <source>the file does not tell all that {} does</source>
      <translation>die Datei sagt nicht alles, was {} tut</translation>
    </message>
    <message>
      <source>the graphs of delegates</source>
      <translation>die Graphen der Delegates</translation>
    </message>
    <message>
      <source>the names of subgraphs</source>
      <translation>die Namen von Teilgraphen</translation>
    </message>
    <message>
      <source>the quantized range cuts off values that the other model can give</source>
      <translation>der quantisierte Bereich schneidet Werte ab, die das andere Modell liefern kann</translation>
    </message>
    <message>
      <source>the sizes of {} are not known</source>
      <translation>die Größen von {} sind nicht bekannt</translation>
    </message>
    <message>
      <source>the steps of the quantization may be too coarse for these values</source>
      <translation>die Stufen der Quantisierung sind für diese Werte möglicherweise zu grob</translation>
    </message>
    <message>
      <source>these may be two ways to compute the same</source>
      <translation>dies könnten zwei Wege zum selben Ergebnis sein</translation>
    </message>
    <message>
      <source>top level</source>
      <translation>oberste Ebene</translation>
    </message>
    <message>
      <source>torch.distributed checkpoint</source>
      <translation>torch.distributed-Checkpoint</translation>
    </message>
    <message>
      <source>torch.export program</source>
      <translation>torch.export-Programm</translation>
    </message>
    <message>
      <source>torch.export program, PyTorch {}</source>
      <translation>torch.export-Programm, PyTorch {}</translation>
    </message>
    <message>
      <source>torch.package archive</source>
      <translation>torch.package-Archiv</translation>
    </message>
    <message>
      <source>type</source>
      <translation>Typ</translation>
    </message>
    <message>
      <source>types that are stated twice</source>
      <translation>doppelt angegebene Typen</translation>
    </message>
    <message>
      <source>unknown</source>
      <translation>unbekannt</translation>
    </message>
    <message>
      <source>unknown element types</source>
      <translation>unbekannte Elementtypen</translation>
    </message>
    <message>
      <source>unknown fields</source>
      <translation>unbekannte Felder</translation>
    </message>
    <message>
      <source>unknown, taken as 1</source>
      <translation>unbekannt, als 1 angenommen</translation>
    </message>
    <message>
      <source>values</source>
      <translation>Werte</translation>
    </message>
    <message>
      <source>w in another order</source>
      <translation>w in anderer Reihenfolge</translation>
    </message>
    <message>
      <source>weights cast: {0}, with a relative error of up to {1}</source>
      <translation>Gewichte umgewandelt: {0}, mit einem relativen Fehler bis {1}</translation>
    </message>
    <message>
      <source>weights put into a blocked layout: {}</source>
      <translation>Gewichte in ein Block-Layout gebracht: {}</translation>
    </message>
    <message>
      <source>weights quantized: {0}, with a relative error of up to {1}</source>
      <translation>Gewichte quantisiert: {0}, mit einem relativen Fehler bis {1}</translation>
    </message>
    <message>
      <source>weights transposed: {}</source>
      <translation>Gewichte transponiert: {}</translation>
    </message>
    <message>
      <source>what follows the saved object</source>
      <translation>was auf das gespeicherte Objekt folgt</translation>
    </message>
    <message>
      <source>what is undecided beside it may make up for it</source>
      <translation>was daneben unentschieden ist, gleicht es möglicherweise aus</translation>
    </message>
    <message>
      <source>yes</source>
      <translation>ja</translation>
    </message>
    <message>
      <source>{0} (operators left out: {1})</source>
      <translation>{0} (nicht gezählte Operatoren: {1})</translation>
    </message>
    <message>
      <source>{0} by layer and kind, from ▁ {1} to █ {2}</source>
      <translation>{0} nach Layer und Art, von ▁ {1} bis █ {2}</translation>
    </message>
    <message>
      <source>{0} ends before the weights of the layer {1}.</source>
      <translation>{0} endet vor den Gewichten der Schicht {1}.</translation>
    </message>
    <message>
      <source>{0} has no weights for the layer {1}.</source>
      <translation>{0} enthält keine Gewichte für die Schicht {1}.</translation>
    </message>
    <message>
      <source>{0} holds {1} more than the layers take, so it may belong to another model.</source>
      <translation>{0} enthält {1} mehr, als die Schichten brauchen, und gehört daher vielleicht zu einem anderen Modell.</translation>
    </message>
    <message>
      <source>{0} is not shown. {1}</source>
      <translation>{0} wird nicht angezeigt. {1}</translation>
    </message>
    <message>
      <source>{0} of {1} elements</source>
      <translation>{0} von {1} Elementen</translation>
    </message>
    <message>
      <source>{0} of {1} names matched.</source>
      <translation>{0} von {1} Namen wurden zugeordnet.</translation>
    </message>
    <message>
      <source>{0} of {1} tensors are on the graph.</source>
      <translation>{0} von {1} Tensoren sind dem Graphen zugeordnet.</translation>
    </message>
    <message>
      <source>{0} stored elements. {1}</source>
      <translation>{0} gespeicherte Elemente. {1}</translation>
    </message>
    <message>
      <source>{0} version {1}</source>
      <translation>{0} Version {1}</translation>
    </message>
    <message>
      <source>{0} with {1} weights</source>
      <translation>{0} mit Gewichten in {1}</translation>
    </message>
    <message>
      <source>{0}, in groups of {1}</source>
      <translation>{0}, in Gruppen zu {1}</translation>
    </message>
    <message>
      <source>{0}.{1}</source>
      <translation>{0},{1}</translation>
    </message>
    <message>
      <source>{0}: {1} (delegated: {2})</source>
      <translation>{0}: {1} (delegiert: {2})</translation>
    </message>
    <message>
      <source>{} (choose with --pick)</source>
      <translation>{} (mit --pick wählen)</translation>
    </message>
    <message>
      <source>{} (inferred)</source>
      <translation>{} (abgeleitet)</translation>
    </message>
    <message>
      <source>{} (with every arm of its branches)</source>
      <translation>{} (mit allen Zweigen der Verzweigungen)</translation>
    </message>
    <message>
      <source>{} (with one round of its loops)</source>
      <translation>{} (mit einem Durchlauf der Schleifen)</translation>
    </message>
    <message>
      <source>{} carries Python code, which Keras may run on loading it. netlens does not.</source>
      <translation>{} enthält Python-Code, den Keras beim Laden ausführen kann. netlens tut das nicht.</translation>
    </message>
    <message>
      <source>{} deviations from the mean</source>
      <translation>{} Standardabweichungen vom Mittelwert</translation>
    </message>
    <message>
      <source>{} differs</source>
      <translation>{} weicht ab</translation>
    </message>
    <message>
      <source>{} is no array, and is not shown.</source>
      <translation>{} ist kein Array und wird nicht angezeigt.</translation>
    </message>
    <message>
      <source>{} is not defined in the file, so what it does is not shown.</source>
      <translation>{} ist in der Datei nicht definiert, daher wird nicht angezeigt, was es tut.</translation>
    </message>
    <message>
      <source>{} nodes</source>
      <translation>{} Knoten</translation>
    </message>
    <message>
      <source>{} params</source>
      <translation>{} Param.</translation>
    </message>
    <message>
      <source>{} tensors</source>
      <translation>{} Tensoren</translation>
    </message>
    <message>
      <source>{}, in groups</source>
      <translation>{}, in Gruppen</translation>
    </message>
    <message>
      <source>{}, not compared</source>
      <translation>{}, nicht verglichen</translation>
    </message>
    <message>
      <source>{}, of weights</source>
      <translation>{}, von Gewichten</translation>
    </message>
    <message>
      <source>{}, per channel</source>
      <translation>{}, je Kanal</translation>
    </message>
    <message>
      <source>{}, per tensor</source>
      <translation>{}, je Tensor</translation>
    </message>
    <message>
      <source>{}, scales and zero points</source>
      <translation>{}, Skalen und Nullpunkte</translation>
    </message>
    <message>
      <source>‖scale·B·A‖</source>
      <translation>‖Skalierung·B·A‖</translation>
    </message>
    <message>
      <source>“{}” cannot be picked; “netlens info” lists the files that can.</source>
      <translation>„{}“ steht nicht zur Wahl; „netlens info“ nennt die wählbaren Dateien.</translation>
    </message>
    <message>
      <source>“{}” does not describe an input. Write it like x=float32[1,3,224,224].</source>
      <translation>„{}“ beschreibt keine Eingabe. Schreiben Sie etwa x=float32[1,3,224,224].</translation>
    </message>
    <message>
      <source>“{}” has another decimal mark than the numbers before it.</source>
      <translation>„{}“ hat ein anderes Dezimalzeichen als die Zahlen davor.</translation>
    </message>
    <message>
      <source>“{}” is not a tolerance. Give a relative error, such as 1e-3.</source>
      <translation>„{}“ ist keine Toleranz. Geben Sie einen relativen Fehler an, etwa 1e-3.</translation>
    </message>
    <message>
      <source>“{}” is not an element type such as float32, int64 or bool.</source>
      <translation>„{}“ ist kein Elementtyp wie float32, int64 oder bool.</translation>
    </message>
    <message>
      <source>“{}” may be a fraction or thousands. Save the numbers without grouping, as JSON or with commas between the columns.</source>
      <translation>„{}“ kann eine Dezimalzahl oder eine Zahl mit Tausendertrennzeichen sein. Speichern Sie die Zahlen ohne Gruppierung, als JSON oder mit Kommas zwischen den Spalten.</translation>
    </message>
    <message>
      <source>… (too long or too deeply nested to show)</source>
      <translation>… (zu lang oder zu tief verschachtelt für die Anzeige)</translation>
    </message>
    <message>
      <source>… and {} more, which --json lists.</source>
      <translation>… und {} weitere, die --json auflistet.</translation>
    </message>
    <message>
      <source>⚠ other code, which torch.load would import</source>
      <translation>⚠ fremder Code, den torch.load importieren würde</translation>
    </message>
  </context>
</TS>
