// Prints how many meshes OpenSceneGraph shows of the files: once they are read, and with the finest level paged in.

#include <cstdio>
#include <osgDB/ReadFile>

#include "adapter/osg_paging.h"

int main(int count, char** arguments) {
    const osg::ref_ptr<osg::Group> scene = new osg::Group;
    for (int i = 1; i < count; ++i) {
        if (!scene->addChild(osgDB::readRefNodeFile(arguments[i]))) return 1;
    }
    osgserial::test::FinestLevelVisitor unpaged;
    scene->accept(unpaged);
    std::printf("%u %u\n", unpaged.seen.drawables, osgserial::test::pageIn(*scene, 1).drawables);
}
