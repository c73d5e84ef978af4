-- The spatial index of a layer, and its triggers, under the names that the standard gives them.
CREATE VIRTUAL TABLE "rtree_<t>_geom" USING rtree(id, minx, maxx, miny, maxy);

CREATE TRIGGER "rtree_<t>_geom_insert" AFTER INSERT ON "<t>"
WHEN NEW.geom NOT NULL AND NOT ST_IsEmpty(NEW.geom) BEGIN
    INSERT OR REPLACE INTO "rtree_<t>_geom" VALUES
        (NEW.fid, ST_MinX(NEW.geom), ST_MaxX(NEW.geom), ST_MinY(NEW.geom), ST_MaxY(NEW.geom));
END;

CREATE TRIGGER "rtree_<t>_geom_update1" AFTER UPDATE OF geom ON "<t>"
WHEN OLD.fid = NEW.fid AND NEW.geom NOT NULL AND NOT ST_IsEmpty(NEW.geom) BEGIN
    INSERT OR REPLACE INTO "rtree_<t>_geom" VALUES
        (NEW.fid, ST_MinX(NEW.geom), ST_MaxX(NEW.geom), ST_MinY(NEW.geom), ST_MaxY(NEW.geom));
END;

CREATE TRIGGER "rtree_<t>_geom_update2" AFTER UPDATE OF geom ON "<t>"
WHEN OLD.fid = NEW.fid AND (NEW.geom IS NULL OR ST_IsEmpty(NEW.geom)) BEGIN
    DELETE FROM "rtree_<t>_geom" WHERE id = OLD.fid;
END;

CREATE TRIGGER "rtree_<t>_geom_update3" AFTER UPDATE ON "<t>"
WHEN OLD.fid != NEW.fid AND NEW.geom NOT NULL AND NOT ST_IsEmpty(NEW.geom) BEGIN
    DELETE FROM "rtree_<t>_geom" WHERE id = OLD.fid;
    INSERT OR REPLACE INTO "rtree_<t>_geom" VALUES
        (NEW.fid, ST_MinX(NEW.geom), ST_MaxX(NEW.geom), ST_MinY(NEW.geom), ST_MaxY(NEW.geom));
END;

CREATE TRIGGER "rtree_<t>_geom_update4" AFTER UPDATE ON "<t>"
WHEN OLD.fid != NEW.fid AND (NEW.geom IS NULL OR ST_IsEmpty(NEW.geom)) BEGIN
    DELETE FROM "rtree_<t>_geom" WHERE id IN (OLD.fid, NEW.fid);
END;

CREATE TRIGGER "rtree_<t>_geom_delete" AFTER DELETE ON "<t>" WHEN OLD.geom NOT NULL BEGIN
    DELETE FROM "rtree_<t>_geom" WHERE id = OLD.fid;
END;
