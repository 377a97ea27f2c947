package dev.skep.semantic.block;

import dev.skep.semantic.ast.AstNode;
import java.util.List;

/**
 * UNION ALL of two or more operands, or INTERSECT or EXCEPT of two.
 *
 * @param node the operator, whose kind says which it is
 */
public record SetOperation(AstNode node, List<QueryExpression> operands)
    implements QueryExpression {}
