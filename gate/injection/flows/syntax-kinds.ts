/** The node kinds of all five grammars, by what they do with values. */
const KINDS = {
  function: `function_declaration function_expression generator_function_declaration arrow_function method_definition
    function_definition lambda method_declaration constructor_declaration func_literal function_item closure_expression
    lambda_expression`,
  declaration: `variable_declarator short_var_declaration var_spec const_spec let_declaration let_condition const_item
    static_item resource assignment named_expression as_pattern for_in_clause range_clause`,
  assignment: `assignment_expression augmented_assignment_expression augmented_assignment assignment_statement
    compound_assignment_expr`,
  loop: "for_in_statement for_statement for_expression enhanced_for_statement",
  call: "call_expression call new_expression method_invocation object_creation_expression",
  member: "member_expression attribute selector_expression field_expression field_access",
  index: "subscript_expression subscript index_expression",
  entry: "pair keyword_argument keyed_element",
  name: "identifier shorthand_property_identifier scoped_identifier type_identifier this self import",
  string: "string template_string interpreted_string_literal raw_string_literal string_literal",
  return: "return_statement return_expression",
  wrapper: "await await_expression parenthesized_expression try_expression reference_expression expression_list",
  inert: `comment line_comment block_comment import_statement import_from_statement import_declaration use_declaration
    type_annotation interface_declaration type_alias_declaration comparison_operator`,
};

export type Construct = keyof typeof KINDS;

export const CONSTRUCTS = new Map(
  Object.entries(KINDS).flatMap(([construct, kinds]) =>
    kinds.split(/\s+/).map((kind) => [kind, construct as Construct]),
  ),
);
