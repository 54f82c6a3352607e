#import "layout.typ": *
#show: article.with(
  title: "The Shape of a Page", font: "Libertinus Serif",
  abstract: [A PDF remembers where every letter stands and forgets what the letters were for. This short article has the things that make a document hard to recover: two columns, hyphenated words, a table, a figure, a formula and a footnote.],
)

= What typesetting hides

An author thinks in chapters, paragraphs and lists. A typesetter turns them into marks at fixed positions, and the finished file keeps only the marks. A heading becomes a few larger letters; a table becomes some numbers and some lines that happen to lie near one another.

A reader restores the structure without noticing. Copying the text shows how much was being restored: lines break in the middle of sentences, columns interleave, and the page number turns up inside a paragraph.

== Marks that are not text

Some of the ink belongs to the page and not to the document. It should be left behind:

- the *running head* at the top of each page;
- the *folio*, or page number;
- hyphens added only to fill a line.

== Text that is out of order

A footnote is printed far from the sentence that it serves.#footnote[Like this one, which follows its reference in the Markdown.] A figure floats to wherever there is room, and a paragraph may start in one column and end in the next.

= Paper sizes

Most of the world prints on the A series, in which each sheet is half of the one before it. @sizes lists the sizes that are met most often.

#figure(sheet-table[Size][Width (mm)][Height (mm)], caption: [Common sheets of the A series.]) <sizes>

== One proportion

Folding a sheet in half keeps its shape only if the long side $b$ and the short side $a$ satisfy

$ b / a = (2 a) / b = sqrt(2) $

so a page can be enlarged or reduced from one size to another with no change to its margins, as @nest shows.

#figure(sheet-chart, caption: [Each size is half of the one before.]) <nest>

== One square metre

The series starts from A0, which has an area of one square metre. Four folds give A4, so sixteen sheets of office paper weigh as many grams as the number printed on the packet.

= Reading it back

Recovering a document means undoing the typesetter's work in reverse order:

+ Gather letters into words and lines.
+ Find the columns, tables and figures.
+ Join lines into paragraphs, across pages.
+ Rank the headings into an outline.

== Checking the result

Click any paragraph in the preview to see where it came from, or click the page to find its text. Anything that looks wrong can be mended in the editor before you take the Markdown away.

== From a terminal

The same converter is a command, and gives the same result:

```
untypeset sample.pdf -o sample.md
```
