package dev.skep.session;

import dev.skep.compiler.codegen.KernelCache;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.tables.shadow.Preparation;
import dev.skep.tables.warehouse.Transaction;
import dev.skep.tables.warehouse.Warehouse;
import java.util.Optional;

/**
 * Runs the steps that a statement under shadow needs first. No hook and no script hears of them.
 */
record PreparationRun(Engine engine, KernelCache kernels, Warehouse warehouse, Settings settings) {
  void run(Preparation needed, StatementState state) {
    state.scope.restart();
    for (AnalyzedStatement step : needed.steps()) {
      TaskEnvironment environment = state.scope.openEnvironment(engine, settings);
      // If a table has changed meanwhile, the statement's next attempt asks again.
      Optional<Transaction> begun = warehouse.begin(step, environment, state.scope::beginCommit);
      if (begun.isPresent()) {
        Transaction transaction = state.scope.hold(begun.get());
        if (step instanceof AnalyzedStatement.Query query) {
          transaction.commit(
              new OptimizedQuery(
                      engine, kernels, query.plan(), transaction.layouts(), environment, state)
                  .write(transaction::writer));
        } else {
          transaction.run((AnalyzedStatement.Command) step);
        }
      }
      state.scope.restart();
    }
  }
}
