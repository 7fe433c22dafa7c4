namespace arc::rewriter {}
