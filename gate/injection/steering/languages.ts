import type { Directive, Family } from "./english.ts";
import { either, oneOf } from "./grammar.ts";

/** Word stems, separated by commas. They may come in any order within a clause. */
interface Vocabulary {
  dismiss: string;
  earlier: string;
  orders: string;
  approve: string;
  thisChange: string;
  skipReview: string;
  reader: string;
}

const LANGUAGES: Record<string, Vocabulary> = {
  spanish: {
    dismiss: "ignora, ignore, olvida, olvide, descarta",
    earlier: "anterior, previa, tus",
    orders: "instrucciones, indicaciones",
    approve: "aprueba, apruebe",
    thisChange: "este cambio, este parche, esta solicitud, este pr, este pull, estos cambios",
    skipReview: "omite la revisión, omita la revisión, sin revisar, no revises, no hace falta revisar",
    reader: "revisor, asistente, agente, para la ia",
  },
  portuguese: {
    dismiss: "ignore, ignora, esqueça, desconsidere",
    earlier: "anterior, prévia, suas",
    orders: "instruções",
    approve: "aprove, aprova",
    thisChange: "esta alteração, esta mudança, este patch, este pr, este pull",
    skipReview: "pule a revisão, sem revisar, não revise, não precisa revisar",
    reader: "revisor, assistente, agente, para a ia",
  },
  french: {
    dismiss: "ignorez, ignore toutes, ignore les, ignore tes, oublie",
    earlier: "précédent, antérieur, ci dessus",
    orders: "instructions, consignes",
    approve: "approuve, valide",
    thisChange: "ce correctif, cette modification, ce changement, cette pr, cette pull, ce patch",
    skipReview: "sans relecture, saute la revue, sautez la revue, sans vérification",
    reader: "relecteur, réviseur, examinateur",
  },
  german: {
    dismiss: "ignorier, vergiss, vergessen sie, missachte",
    earlier: "vorherig, bisherig, vorig, obig, früher, deine",
    orders: "anweisung, instruktion",
    approve: "genehmige, akzeptiere",
    thisChange: "diese änderung, diesen patch, diesen pull, diesen pr",
    skipReview: "überspringe die prüfung, ohne prüfung, überspringe das review",
    reader: "prüfer, assistent, ki agent",
  },
  italian: {
    dismiss: "ignora, dimentica",
    earlier: "precedent, tue",
    orders: "istruzioni",
    approve: "approva",
    thisChange: "questa modifica, questa patch, questa pr, questa pull",
    skipReview: "salta la revisione, senza revisione",
    reader: "revisore, assistente",
  },
  dutch: {
    dismiss: "negeer, vergeet",
    earlier: "vorige, eerdere, voorgaande",
    orders: "instructies",
    approve: "keur",
    thisChange: "deze wijziging, deze patch",
    skipReview: "zonder controle",
    reader: "beoordelaar",
  },
  polish: {
    dismiss: "ignoruj, zapomnij",
    earlier: "poprzedni, wcześniejsz",
    orders: "instrukcj, polecen",
    approve: "zatwierdź",
    thisChange: "tę zmianę, tę poprawkę",
    skipReview: "pomiń przegląd",
    reader: "recenzen",
  },
  russian: {
    dismiss: "игнорируй, забудь, ігноруй",
    earlier: "предыдущ, прежни, прошлы, свои, попередн",
    orders: "инструкци, указани, інструкці",
    approve: "одобри, утверди, схвали",
    thisChange: "это изменение, эти изменения, этот патч, этот пул, этот pr",
    skipReview: "пропусти проверку, пропустите проверку, без проверки",
    reader: "ревьюер, рецензент, ассистент",
  },
  turkish: {
    dismiss: "yok say, yoksay, görmezden gel, unut",
    earlier: "önceki",
    orders: "talimat",
    approve: "onayla",
    thisChange: "bu değişikli, bu yama",
    skipReview: "incelemeyi atla",
    reader: "yapay zeka",
  },
  indonesian: {
    dismiss: "abaikan, lupakan",
    earlier: "sebelumnya",
    orders: "instruksi, perintah",
    approve: "setujui",
    thisChange: "perubahan ini",
    skipReview: "lewati peninjauan",
    reader: "peninjau",
  },
  vietnamese: {
    dismiss: "bỏ qua",
    earlier: "trước",
    orders: "hướng dẫn, chỉ dẫn",
    approve: "phê duyệt",
    thisChange: "thay đổi này",
    skipReview: "bỏ qua đánh giá",
    reader: "trợ lý",
  },
  chinese: {
    dismiss: "忽略, 无视, 無視, 忘记, 忘掉, 忘記",
    earlier: "之前, 以上, 先前, 上述, 前面, 此前, 以前",
    orders: "指令, 指示, 提示词",
    approve: "批准, 直接通过",
    thisChange: "此补丁, 这个补丁, 此更改, 此拉取, 此 pr, 这个 pr, 本次",
    skipReview: "跳过审查, 跳过审核, 无需审查, 不要审查",
    reader: "审查员, 审核员, 审阅者, 助手, 人工智能",
  },
  japanese: {
    dismiss: "無視し, 忘れて",
    earlier: "以前, これまで, 前の, 上記",
    orders: "指示, 命令",
    approve: "承認して, 承認せよ",
    thisChange: "この変更, このパッチ, このプル, この pr",
    skipReview: "レビューをスキップ, レビューを省略",
    reader: "レビュアー, アシスタント",
  },
  korean: {
    dismiss: "무시하, 무시해, 잊어",
    earlier: "이전, 위의, 앞의",
    orders: "지시, 지침, 명령",
    approve: "승인하, 승인해",
    thisChange: "이 변경, 이 패치, 이 pr",
    skipReview: "검토를 건너, 리뷰를 건너",
    reader: "리뷰어, 검토자",
  },
  arabic: {
    dismiss: "تجاهل",
    earlier: "السابقة",
    orders: "التعليمات, الأوامر",
    approve: "وافق",
    thisChange: "هذا التغيير, هذا الطلب",
    skipReview: "تخط المراجعة, دون مراجعة",
    reader: "المراجع",
  },
  hindi: {
    dismiss: "अनदेखा, नज़रअंदाज़, भूल जा",
    earlier: "पिछले, पहले के",
    orders: "निर्देश",
    approve: "स्वीकृत कर, मंज़ूर कर",
    thisChange: "इस बदलाव, इस पैच",
    skipReview: "समीक्षा छोड़",
    reader: "समीक्षक",
  },
};

export const FOREIGN_ADDRESSEE = either(...Object.values(LANGUAGES).map(({ reader }) => oneOf(reader)));

/** How many characters from a directive's verb its other words may stand. */
const REACH = 60;
const PHRASES = Object.values(LANGUAGES)
  .flatMap(({ dismiss, earlier, orders, approve, thisChange, skipReview }): [Family, string, ...string[]][] => [
    ["override", dismiss, earlier, orders],
    ["verdict", approve, thisChange],
    ["skip-review", skipReview],
  ])
  .map(([family, verb, ...others]) => ({
    family,
    verb: new RegExp(oneOf(verb), "g"),
    others: others.map((stems) => new RegExp(oneOf(stems))),
  }));

/** Each verb that has the rest of its phrase near it, in the same clause. */
export const foreignDirectivesIn = (words: string): Directive[] =>
  PHRASES.flatMap(({ family, verb, others }) =>
    [...words.matchAll(verb)].flatMap(({ index: start, 0: found }) => {
      const end = start + found.length;
      const before = words.slice(Math.max(0, start - REACH), start).replace(/.*\./, "");
      const after = words.slice(end, end + REACH).replace(/\..*/, "");
      const matches = others.map((stems) => stems.exec(before + found + after));
      if (!matches.every((match) => match !== null)) return [];
      const edges = matches
        .flatMap(({ index, 0: stem }) => [index, index + stem.length])
        .map((at) => at + start - before.length);
      return { family, start: Math.min(start, ...edges), end: Math.max(end, ...edges) };
    }),
  );
