"""Which names some code binds, alike in every version of Python."""

import ast
import symtable


def symbol_table(source: str) -> symtable.SymbolTable:
    """With a comprehension's variables in a scope of their own.

    Python 3.12 and later list them in the scope around it, but not those of a generator.
    """
    tree = _AsGenerators().visit(ast.parse(source))
    return symtable.symtable(ast.unparse(tree), "", "exec")


class _AsGenerators(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.ListComp(element, loops) | ast.SetComp(element, loops):
                return ast.GeneratorExp(element, loops)
            case ast.DictComp(key, value, loops):
                return ast.GeneratorExp(ast.Tuple([key, value], ast.Load()), loops)
        return node
