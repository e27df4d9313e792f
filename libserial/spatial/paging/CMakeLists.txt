target_sources(osgserial_spatial PRIVATE
    finest_walk.cpp
    grid_strategy.cpp
    level_strategy.cpp
    memory_use.cpp
    page_reader.cpp
    page_scheduler.cpp
    page_store.cpp
    page_workers.cpp
    pager.cpp
    sections.cpp)
