from boardgen.media.printing.inspection.assembly import manifold as manifold
