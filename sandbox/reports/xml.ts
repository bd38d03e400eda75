import { XMLParser, XMLValidator } from "fast-xml-parser";
import * as z from "zod";

/** An element with only text is parsed as that text. */
export const element = <Shape extends z.ZodType>(shape: Shape) =>
  z.array(z.preprocess((value) => (typeof value === "string" ? { "#text": value } : value), shape)).default([]);

const parser = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "@",
  parseTagValue: false,
  htmlEntities: true,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

/** Every element comes as a list, and every attribute as "@name". */
export function parseXml(report: string, format: string): unknown {
  const xml = report.trim();
  const validity = XMLValidator.validate(xml);
  if (validity !== true) throw new Error(`The ${format} report is not whole: ${validity.err.msg}`);
  return parser.parse(xml);
}
